// What a verdict owes to the way in which each process ended. Each log here is written for its test.
#include <random>

#include "support/catch.h"
#include "support/diagnose.h"
#include "support/snapshot.h"

using namespace whycrash;
using namespace whycrash::testing;

namespace {

const std::string kOutOfMemory = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3.00 GiB";
const std::string kNoModule = "ModuleNotFoundError: No module named 'xformers'";
const std::string kTimedOut = "urllib.error.URLError: <urlopen error [Errno 110] Connection timed out>";

std::string frame_in(const std::string& file, const std::string& function,
                     const std::string& code = "work()") {
  return "  File \"" + file + "\", line 7, in " + function + "\n    " + code + "\n";
}

std::string traceback_of(const std::string& frames, const std::string& exception) {
  return "Traceback (most recent call last):\n" + frames + exception + "\n";
}

std::string death_of(const std::string& script, const std::string& exception) {
  return traceback_of(
      frame_in(script, "<module>") + frame_in("/env/site-packages/torch/nn/conv.py", "forward"), exception);
}

std::string caught(const std::string& exception) {
  return traceback_of(frame_in("/app/io.py", "fetch"), exception);
}

std::string in_thread(const std::string& exception) {
  return "Exception in thread Thread-1:\n" +
         traceback_of(frame_in("/usr/lib/python3.11/threading.py", "_bootstrap_inner"), exception);
}

std::string some_steps(int count) {
  std::string text;
  for (int step = 1; step <= count; ++step) text += "step " + std::to_string(step) + " loss: 0.75\n";
  return text;
}

std::string cause_of(const std::string& log) { return top(diagnose(log)); }

}  // namespace

TEST_CASE("a caught exception loses to the one that ended the process") {
  const std::string bug =
      traceback_of(frame_in("/app/train.py", "<module>"), "NameError: name 'epoch' is not defined");
  CHECK(cause_of(in_thread(kTimedOut) + bug) == "user-code");
  CHECK(cause_of(caught(kNoModule) + death_of("/app/train.py", kOutOfMemory)) == "gpu-oom");
  CHECK(diagnose(in_thread(kTimedOut) + bug)["earlier"][0]["cause"] == "network");
}

TEST_CASE("but not to one that only passes on another thread's failure") {
  const std::string echo = death_of("/app/train.py", "RuntimeError: the helper has stopped");
  CHECK(cause_of(in_thread(kOutOfMemory) + echo) == "gpu-oom");
}

TEST_CASE("a fallback that fails by itself is the failure, and a clean-up that fails is not") {
  const std::string during = "\nDuring handling of the above exception, another exception occurred:\n\n";
  const std::string tried = traceback_of(frame_in("/app/train.py", "<module>", "import xformers"), kNoModule);
  CHECK(cause_of(tried + during + death_of("/app/train.py", kOutOfMemory)) == "gpu-oom");
  const std::string clean_up = traceback_of(frame_in("/app/train.py", "<module>", "writer.close()"),
                                            "NameError: name 'writer' is not defined");
  CHECK(cause_of(tried + during + clean_up) == "package-missing");
}

TEST_CASE("standard output that was flushed after the traceback does not undo it") {
  const std::string by_module = traceback_of(frame_in("<frozen runpy>", "_run_module_as_main"), kOutOfMemory);
  CHECK(cause_of(by_module + some_steps(4)) == "gpu-oom");
  CHECK(cause_of(death_of("/app/train.py", kOutOfMemory) + some_steps(4)) == "gpu-oom");
  const std::string midway = some_steps(3) + death_of("/app/train.py", kOutOfMemory) + some_steps(4);
  CHECK(cause_of(midway) == "gpu-oom");
  CHECK(cause_of(midway + some_steps(400)) == "none");
  CHECK(cause_of(midway + repeated("\r 40%|####      | 4/10 [00:04<00:06, 1.00it/s]", 1000)) == "none");
  CHECK(cause_of(traceback_of(frame_in("/app/train.py", "<module>", "import xformers"), kNoModule) +
                 some_steps(4)) == "none");
  CHECK(cause_of(midway + "Process finished with exit code 1\n") == "gpu-oom");
  CHECK(cause_of(by_module + some_steps(400)) == "none");
}

TEST_CASE("the same script again is a new attempt, and another script a later stage") {
  const std::string missing = "FileNotFoundError: [Errno 2] No such file or directory: 'best.pt'";
  CHECK(cause_of(death_of("train.py", kOutOfMemory) + death_of("train.py", missing)) == "file-missing");
  CHECK(cause_of(death_of("train.py", kOutOfMemory) + death_of("test.py", missing)) == "gpu-oom");
  CHECK(cause_of(death_of("train.py", kOutOfMemory) + "WARNING:root:no cache\n" +
                 death_of("train.py", missing)) == "file-missing");
}

TEST_CASE("what is printed after a cancellation is a reaction to it") {
  const std::string cancelled =
      "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-02T03:04:05 DUE TO TIME LIMIT ***\n";
  CHECK(cause_of(some_steps(3) + cancelled + death_of("train.py", kTimedOut)) == "killed-externally");
  CHECK(cause_of(death_of("train.py", kOutOfMemory) + cancelled) == "gpu-oom");
}

TEST_CASE("a kill or an exit is known in other words and languages") {
  for (const char* notice :
       {"Getötet", "Убито", "make: *** [Makefile:2: fit] Killed", "make: *** [fit] Error 137",
        "fit.service: Main process exited, code=killed, status=9/KILL",
        "The kernel appears to have died. It will restart automatically."}) {
    INFO(notice);
    CHECK(cause_of(some_steps(3) + notice + "\n") == "host-oom");
  }
  CHECK(diagnose(some_steps(3) + "[2]-  Exit 3    nohup python fit.py\n")["outcome"] == "failed");
}

TEST_CASE("pip's success is not the job's") {
  const std::string pip =
      "Collecting six\nInstalling collected packages: six\nSuccessfully installed six-1.17.0\n";
  CHECK(cause_of("CUDA error: no kernel image is available for execution on the device\n" + pip) ==
        "arch-unsupported");
  CHECK(diagnose(
            "Collecting six\nERROR: pip's dependency resolver does not currently take into account all the "
            "packages\nSuccessfully installed six-1.17.0\n")["outcome"] == "finished");
}

TEST_CASE("a caught exception that much output follows is over, whether or not the middle is read") {
  for (const std::size_t filler : {5'000U, 30'000U}) {
    const std::string line = "reading one more of the many shards of this data set\n";
    const std::string log = repeated(line, filler) + caught("OSError: image file is truncated") +
                            repeated(line, 300) + some_steps(4) + repeated(line, filler);
    for (const Reading reading : {Reading::skipping, Reading::everything})
      CHECK(top(report_of(read_job({{"train.log", log}}, built_in(), reading))) == "none");
  }
}

TEST_CASE("distractions never change the cause, and removing the fatal event does") {
  const std::vector<std::string> before{
      in_thread(kTimedOut),
      caught(kNoModule),
      some_steps(5),
      "WARNING:root:no luck, going on\n" + death_of("/app/util.py", kNoModule),
      "HEAD is now at 0a1b2c3 Avoid CUDA out of memory\n",
      "MeanSquaredError: 0.25\n"};
  const std::vector<std::string> after{
      in_thread(kTimedOut), "Done.\n", "Process finished with exit code 1\n",
      "Exception ignored in: <function Loader.__del__>\n" + caught("OSError: handle is closed")};
  const std::map<std::string, std::string> deaths{
      {"gpu-oom", death_of("/app/train.py", kOutOfMemory)},
      {"shape-mismatch",
       death_of("/app/train.py", "RuntimeError: mat1 and mat2 shapes cannot be multiplied (2x3 and 4x5)")},
      {"user-code",
       traceback_of(frame_in("/app/train.py", "<module>"), "NameError: name 'lr' is not defined")}};
  std::mt19937 random(14);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure has to repeat.
  const auto some_of = [&](const std::vector<std::string>& pieces) {
    std::string text;
    for (auto count = random() % 4; count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
  };
  for (int draw = 0; draw < 40; ++draw) {
    for (const auto& [cause, death] : deaths) {
      const std::string head = "starting\n" + some_of(before) + "model is ready\n";
      const std::string tail = some_of(after);
      INFO(head << death << tail);
      CHECK(cause_of(head + death + tail) == cause);
      CHECK(cause_of(head + tail) != cause);
    }
  }
}

TEST_CASE("what is killed had got over its errors, unless it waited for a part that died") {
  const std::string cancelled = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-02T03:04:05 ***\n";
  CHECK(cause_of(caught(kTimedOut) + cancelled) == "killed-externally");
  CHECK(cause_of(in_thread(kTimedOut) + cancelled) == "killed-externally");
  CHECK(cause_of("run.sh: line 4: /opt/conda/bin/conda: No such file or directory\n" + cancelled) ==
        "killed-externally");
  const std::string reader = traceback_of(frame_in("/usr/lib/python3.11/threading.py", "_bootstrap_inner") +
                                              frame_in("/app/feed.py", "load_batches"),
                                          "OSError: image file is truncated");
  CHECK(cause_of(reader + cancelled) == "bad-data");
}

TEST_CASE("what is not linked is also seen, and never a consequence") {
  const Json finding = diagnose(in_thread(kTimedOut) + death_of("/app/train.py", kOutOfMemory) +
                                "Process finished with exit code 1\n")["findings"][0];
  std::map<std::string, std::string> lines_by_note;
  for (const Json& each : finding["evidence"]) lines_by_note[each["note"]] = each["text"];
  CHECK(lines_by_note["also seen"] == kTimedOut);
  CHECK(lines_by_note["a consequence"] == "Process finished with exit code 1");
}

TEST_CASE("no failure is claimed only on evidence of health") {
  const auto text_of = [](const std::string& log) {
    return read_job({{"train.log", log}}).report({}, {Format::text}).text;
  };
  CHECK(text_of(some_steps(5)).starts_with("No failure found"));
  std::string evaluated = some_steps(5);
  for (int kind = 0; kind < 30; ++kind) evaluated += "class " + std::to_string(kind) + ": AP 0.71\n";
  CHECK(text_of(evaluated).starts_with("The log stops"));
  CHECK(text_of(evaluated + "Saving checkpoint to out/7\n").starts_with("No failure found"));
  const std::string silent = "loading the index\nwaiting for the lock\n";
  CHECK(text_of(silent).starts_with("The log stops"));
  CHECK(diagnose(silent)["suspicious"][0]["text"] == "waiting for the lock");
  CHECK(text_of("libpng warning: iCCP: known incorrect sRGB profile\n" + some_steps(5))
            .starts_with("No failure found. The alarming lines in it are harmless."));
}

TEST_CASE("a missing file that the job does without is nothing, and a fall back to the CPU lasts") {
  CHECK(cause_of("File does not exist: last.pt\ntraining from scratch\n" + some_steps(5)) == "none");
  CHECK(
      cause_of("UserWarning: You are using GPU version Paddle, but your CUDA device is not set properly.\n" +
               some_steps(5)) == "gpu-unavailable");
}

TEST_CASE("the stories of the sample logs read as they did") {
  std::string all;
  for (const auto& [name, log] : sample_logs()) all += read_job({{name, log}}).stories();
  check_snapshot("stories.txt", all);
}
