#include <string>
#include <utility>
#include <vector>

#include "support/catch.h"
#include "whycrash/whycrash.h"

using whycrash::mask_private;

namespace {

void check_masked(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, expected] : cases) {
    CHECK(mask_private(text) == expected);
    CHECK(mask_private(expected) == expected);
  }
}

}  // namespace

TEST_CASE("secrets are masked") {
  const std::string key = "a1B2c3D4e5F6g7H8i9J0k1L2";
  check_masked({
      {"login(hf_" + key + ")", "login(<secret>)"},
      {"WANDB_API_KEY=" + key + " python a.py", "WANDB_API_KEY=<secret> python a.py"},
      {"{'Authorization': 'Bearer " + key + "'}", "{'Authorization': 'Bearer <secret>'}"},
      {"--hub_token " + key, "--hub_token <secret>"},
      {"https://mei:p@ss@github.com/a", "https://<secret>@github.com/a"},
      {"?X-Amz-Signature=" + key + "&a=1", "?X-Amz-Signature=<secret>&a=1"},
      {"db_password: sunshine", "db_password: <secret>"},
      {"password='two words'", "password='<secret>'"},
      {"key=" + key + " was refused: " + key, "key=<secret> was refused: <secret>"},
      {"-----BEGIN RSA PRIVATE KEY-----\nAAAAB3Nza+C1yc2E\nAAA=\n-----END RSA PRIVATE KEY-----\nKilled",
       "-----BEGIN RSA PRIVATE KEY-----\n<secret>\n<secret>\n-----END RSA PRIVATE KEY-----\nKilled"},
      {"['--password',\n 'Hunter22',\n '--lr']", "['--password',\n '<secret>',\n '--lr']"},
      {"- name: HF_TOKEN\n  value: Hunter22x", "- name: HF_TOKEN\n  value: <secret>"},
      {"password='hunter2'", "password='<secret>'"},
  });
}

TEST_CASE("people are masked, wherever their name comes again") {
  check_masked({
      {"/home/mei/a.py and /data/mei_runs", "/home/<user>/a.py and /data/<user>_runs"},
      {R"(C:\Users\Li Lei\a.py)", R"(C:\Users\<user name>\a.py)"},
      {R"('C:\\Users\\张三\\a.py')", R"('C:\\Users\\<用户>\\a.py')"},
      {"/home/paddle/x: import paddle", "/home/<user>/x: import paddle"},
      {"View run at https://wandb.ai/mei/ocr/runs/1", "View run at https://wandb.ai/<user>/ocr/runs/1"},
      {R"(C:\Users\Zhao Lei\a.py D:\lei\b)", R"(C:\Users\<user name>\a.py D:\<user>\b)"},
      {"/global/homes/b/bobsmith/a.py", "/global/homes/b/<user>/a.py"},
      {"/home/users/alicew/a.txt alicewdata", "/home/users/<user>/a.txt <user>data"},
      {"/scratch/jdoe/run and JDoe.log", "/scratch/<user>/run and <user>.log"},
      {"/gpfs/fs1/data/jdoe/a.py", "/gpfs/fs1/data/<user>/a.py"},
      {"/lustre/orion/abc123/scratch/jdoe/a.py", "/lustre/orion/abc123/scratch/<user>/a.py"},
      {"/n/holyscratch01/smith_lab/jdoe/a.py", "/n/holyscratch01/<user>/<user>/a.py"},
      {"/gpfs/alpine/bio42/jdoe/a.py", "/gpfs/<user>/<user>/<user>/a.py"},
      {"/home/inst/j/jdoe/a.py", "/home/inst/j/<user>/a.py"},
      {"/work/01234/jdoe/a.py", "/work/01234/<user>/a.py"},
      {"/data2/zhangsan/anaconda3/bin/python", "/data2/<user>/anaconda3/bin/python"},
      {"-I/mnt/c/Users/jdoe/include", "-I/mnt/c/Users/<user>/include"},
      {"SLURM_JOB_USER=jdoe\nsubmitted by jdoe", "SLURM_JOB_USER=<user>\nsubmitted by <user>"},
      {"/home/max/a.py: set max_split_size_mb", "/home/<user>/a.py: set max_split_size_mb"},
      {"mail mei@example.com", "mail <email>"},
      {"(base) mei@lab-3:~/work$ ls", "(base) <user>@<host>:~/work$ ls"},
      {"[mei@lab3 work]$ ls", "[<user>@<host> work]$ ls"},
  });
}

TEST_CASE("machines are masked") {
  check_masked({
      {"gpu-17:12:34 [0] NCCL WARN lost gpu-17", "<host>:12:34 [0] NCCL WARN lost <host>"},
      {"  host      : n4.lab.edu\n", "  host      : <host>\n"},
      {"*** JOB 7 ON cn012 CANCELLED AT", "*** JOB 7 ON <host> CANCELLED AT"},
      {"Mar 4 10:00:01 box9 kernel: NVRM", "Mar 4 10:00:01 <host> kernel: NVRM"},
      {"failed to connect to [gpu17.corp.example.com]:29500 on gpu17",
       "failed to connect to [<host>]:29500 on <host>"},
      {"while trying to connect to (kestrel, 29500).", "while trying to connect to (<host>, 29500)."},
      {"postgres://ml:Hunter22@dbmain:5432/runs", "postgres://<secret>@<host>:5432/runs"},
      {"Running on host kestrel\nlogs/kestrel.out", "Running on host <host>\nlogs/<host>.out"},
      {"SLURM_JOB_NODELIST=cn[08-10,14],big2 cn09 cn14 cn11",
       "SLURM_JOB_NODELIST=<host>,<host> <host> <host> cn11"},
      {"srun: error: cn[3-4]: tasks 0-7: Killed", "srun: error: <host>: tasks 0-7: Killed"},
      {"--master_addr kestrel --nproc_per_node 8", "--master_addr <host> --nproc_per_node 8"},
      {"HTTPConnectionPool(host='tracker.acme.io', port=80)", "HTTPConnectionPool(host='<host>', port=80)"},
      {"GET http://files.acme.com/a", "GET http://<host>/a"},
      {"connect to 10.3.2.106<4123> failed", "connect to <address><4123> failed"},
      {"ips: 192.168.1.5,10.0.0.6", "ips: <address>,<address>"},
      {"tcp://8.8.4.4:29500", "tcp://<address>:29500"},
      {"[fe80::1c2:3%eth0] aa:bb:cc:00:11:22", "[<address>%eth0] <address>"},
  });
}

TEST_CASE("what only looks private stays") {
  for (const char* text :
       {"opencv-python==4.6.0.66",
        "nvidia-curand-cu12 10.3.2.106",
        "cuDNN 8.9.2.26",
        "TensorRT-10.0.1.6",
        "libnvinfer.so.10.0.1.6",
        "Driver 535.104.05, Windows 10.0.19045.3803",
        "127.0.0.1:6170",
        "https://download.pytorch.org/whl/cu118",
        "git@github.com:a/b.git",
        "PCI:0000:3b:00.0 at 2023:10:01",
        "pad_token='<|endoftext|>' eos_token_id=151643",
        "KeyError: 'backbone.stage1.conv2.weight'",
        "hf_hub_download(token=None, password=None)",
        "sk-learn-is-not-a-package-name",
        "/root/.local/lib torch._C.internal.foo",
        "host: out of memory",
        "memcpy@GLIBC_2.14",
        "max_tokens=512, pad_token_id=0, eos_token='</s>', bos_token='<|begin_of_text|>'",
        "KeyError: 'token'",
        "login(token=args.token)",
        "OpenAI(api_key=os.environ['OPENAI_API_KEY'], base_url=url)",
        "api_key=api_key,",
        "password: authentication failed",
        "pass --token to log in",
        "[--password PASSWORD]",
        "export HF_TOKEN=$HF_TOKEN",
        "Missing key: layer1.0.conv1.weight",
        "key='model_state_dict_v2'",
        "PWD=/srv/app",
        "password= user=root",
        "undefined symbol: _ZN2at4_ops10zeros_like4callERKNS_6TensorEN3c108optionalINS5_10ScalarTypeEEE",
        "Qwen2VLForConditionalGeneration CUBLAS_STATUS_NOT_INITIALIZED",
        "PP-OCRv4_mobile_rec_infer_v2_FP16_TRT8",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b",
        "https://huggingface.co/api/models/a",
        "/home/aistudio/data/a.txt",
        "/home/PaddleOCR/tools/train.py",
        "/data/coco/train2017/1.jpg",
        "/scratch/datasets/a.tar",
        "pip install --user numpy",
        "Non-zero status code while running node Conv_12",
        "{'role': 'user', 'content': 'hello'}"}) {
    CHECK(mask_private(text) == text);
  }
}
