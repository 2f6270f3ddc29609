// Steps for packages, libraries, Python and the system that were corrected against the programs' own code.
import assert from "node:assert/strict";
import { test } from "node:test";

import { firstFinding } from "./support.mjs";

const traceback = (file, source, error) =>
  `Traceback (most recent call last):\n  File "${file}", line 9, in run\n    ${source}\n${error}`;
const missing = (name) => `ModuleNotFoundError: No module named '${name}'`;
const HUB_TIMES_OUT =
  "requests.exceptions.ReadTimeout: HTTPSConnectionPool(host='huggingface.co', port=443): Read timed out.";

// The rule, a log, words that its steps hold, and words that they must not.
const ROWS = [
  ["killed-by-sigkill", "Killed", "`worker_num`"],
  ["bus-error", "Bus error (core dumped)", "`worker_num`"],
  [
    "numpy-2-too-new",
    "AttributeError: 'numpy.ndarray' object has no attribute 'tostring'",
    "numpy<2.3",
    "numpy==1.",
  ],
  ["numpy-too-old", "AttributeError: module 'numpy' has no attribute 'dtypes'", "numpy==1.25.2"],
  [
    "old-package-new-build-tools",
    "TypeError: canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'",
    "-U packaging",
  ],
  [
    "old-package-new-build-tools",
    "CMake Error: Compatibility with CMake < 3.5 has been removed from CMake.",
    "CMAKE_POLICY_VERSION_MINIMUM",
  ],
  ["name-went-in-release", missing("pytorch_lightning.utilities.distributed"), "lightning==1.9.", "1.7.7"],
  ["pkg-resources-gone", missing("pkg_resources"), "setuptools<82", "setuptools<70"],
  [
    "librosa-needs-keywords",
    "TypeError: mel() takes 0 positional arguments but 2 were given",
    "setuptools<82",
  ],
  [
    "datasets-too-old-for-fsspec",
    "ValueError: Invalid pattern: '**' can only be an entire path component",
    "datasets<4",
  ],
  ["gated-model", "OSError: You are trying to access a gated repo.", '"command":"hf auth login"'],
  ["certificate-rejected", "ssl.SSLError: [SSL: WRONG_VERSION_NUMBER] wrong version", "`http://`", "certifi"],
  [
    "certificate-rejected",
    "urllib.error.URLError: <urlopen error [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed>",
    "-m certifi",
  ],
  [
    "config-syntax",
    "yaml.constructor.ConstructorError: could not determine a constructor for the tag '!Resize'",
    "own config loader",
    "indent",
  ],
  ["config-syntax", "tomllib.TOMLDecodeError: Invalid value (at line 1, column 5)", "TOML", "YAML"],
  ["zlibwapi-not-found", "Could not locate zlibwapi.dll.", "libzlib-wapi"],
  ["old-openssl-missing", "ImportError: libssl.so.1.1: cannot open shared object file", "an older release"],
  [
    "executable-stack-refused",
    "ImportError: libwidget.so: cannot enable executable stack as shared object requires",
    "patchelf 0.18",
    "execstack -c",
  ],
  ["two-openmp-runtimes", "OMP: Error #15: Initializing libiomp5md.dll", "same version", "nomkl"],
  ["python-built-without-module", missing("_curses"), "libncurses-dev"],
  [
    "qt-plugin-clash",
    `qt.qpa.plugin: From 6.5.0, xcb-cursor0 or libxcb-cursor0 is needed to load the Qt xcb platform plugin.
qt.qpa.plugin: Could not load the Qt platform plugin "xcb" in "" even though it was found.`,
    "as Qt asks",
  ],
  [
    "own-file-hides-module",
    traceback(
      "/usr/lib/python3.10/logging/__init__.py",
      "from string import Template",
      "ImportError: cannot import name 'Template' from 'string' (/srv/job/string.py)",
    ),
    "mv -n /srv/job/string.py",
  ],
  [
    "library-cannot-be-mapped",
    "OSError: libwidget.so: failed to map segment from shared object",
    "ulimit -v",
  ],
  [
    "pickle-ends-early",
    traceback("/env/site-packages/torch/serialization.py", "load(f)", "EOFError"),
    "earlier checkpoint",
  ],
  ["program-found-no-data", "ERROR: the test split contains no samples", "empty split"],
  ["uv-finds-no-wheel", "error: widgets has no wheels with a matching Python ABI tag", "uv python pin"],
  [
    "loader-worker-crashed",
    "RuntimeError: DataLoader worker (pid 41) is killed by signal: Segmentation fault.",
    "faulthandler",
    "less RAM",
  ],
  ["runtime-lacks-architecture", "Error: unknown model architecture: 'widget2'", "Upgrade the runtime"],
  [
    "download-failed",
    traceback("/env/site-packages/paddlex/inference/utils/official_models.py", "download()", HUB_TIMES_OUT),
    "PADDLE_PDX_MODEL_SOURCE",
    "HF_ENDPOINT",
  ],
  [
    "download-failed",
    traceback("/env/site-packages/transformers/utils/hub.py", "download()", HUB_TIMES_OUT),
    "HF_ENDPOINT",
    "PADDLE_PDX",
  ],
  [
    "tensorflow-runtime-did-not-load",
    traceback(
      "/usr/lib/python3.10/site-packages/tensorflow/python/pywrap_tensorflow.py",
      "load()",
      "ImportError: Failed to load the native TensorFlow runtime.",
    ),
    "cuDNN",
    "vc_redist",
  ],
  ["name-went-in-release", missing("torch._six"), "(str, bytes)"],
  ["name-went-in-release", "AttributeError: module 'torch' has no attribute 'irfft'", "`irfft`"],
  ["call-not-allowed-here", "RuntimeError: torch.nn.BCELoss are unsafe to autocast.", "remove the sigmoid"],
  ["paddle-core-did-not-load", "NameError: name 'libpaddle' is not defined", "no AVX"],
  [
    "compiler-error",
    "cl : Command line error D8021 : invalid numeric argument '/Wno-cpp'",
    '[{"text":"MSVC does not know',
  ],
  [
    "too-many-open-files",
    "OSError: [Errno 23] Too many open files in system: 'a.jpg'",
    "fs.file-max",
    "ulimit",
  ],
  [
    "build-tool-missing",
    "CMake Error at CMakeLists.txt:1 (cmake_minimum_required): CMake 3.26 or higher is required.",
    "-U cmake",
  ],
  ["python-too-new", "ModuleNotFoundError: No module named 'pyaudioop'", "install audioop-lts"],
  [
    "python-outside-required-range",
    "ERROR: Package 'widgets' requires a different Python: 3.12.1 not in '<3.11,>=3.8'",
    "inside <3.11,>=3.8",
    "Upgrade Python",
  ],
  [
    "opencv-packages-clash",
    "AttributeError: module 'cv2' has no attribute 'ximgproc'",
    "opencv-contrib-python==",
    "opencv-python==",
  ],
  [
    "cudnn-version-clash",
    "RuntimeError: cuDNN version incompatibility: PyTorch was compiled against (9, 1, 0)",
    '[{"text":"Run without',
  ],
  [
    "compiler-version-unsuitable",
    "all.h:4:2: error: #error C++17 or later compatible compiler is required to use PyTorch.",
    '[{"text":"Change the',
  ],
  [
    "nvcc-does-not-know-gpu",
    "nvcc fatal   : Unsupported gpu architecture 'compute_30'",
    "have dropped",
    "Upgrade the CUDA",
  ],
  [
    "nvcc-does-not-know-gpu",
    "ValueError: Unknown CUDA arch (8.9) or GPU not supported",
    "+PTX",
    "Upgrade the CUDA",
  ],
  ["nvcc-missing", "CMake Error: No CUDA toolset found.", "BuildCustomizations"],
  [
    "file-in-use",
    "OSError: Unable to open file (unable to lock file, errno = 37, error message = 'No locks available')",
    "HDF5_USE_FILE_LOCKING",
    "Close the file",
  ],
  ["wheel-for-another-python", "ERROR: widgets.whl is not a valid wheel filename.", "exact name", "tags"],
  [
    "linker-finds-no-library",
    "LINK : fatal error LNK1181: cannot open input file 'widget.lib'",
    "to LIB,",
    "LIBRARY_PATH",
  ],
  [
    "header-missing",
    "a.c(5): fatal error C1083: Cannot open include file: 'io.h': No such file or directory",
    "Windows SDK",
    "-dev",
  ],
  [
    "distutils-missing",
    "ModuleNotFoundError: No module named 'distutils.msvccompiler'",
    "<74",
    "-U setuptools",
  ],
  [
    "no-matching-version",
    "PackagesNotFoundError: The following packages are not available from current channels:",
    "conda-forge",
    "pip's own list",
  ],
  ["dll-not-found", "java.lang.UnsatisfiedLinkError: no widget in java.library.path", "-Djava.library.path"],
  [
    "output-cannot-encode",
    "UnicodeEncodeError: 'utf-8' codec can't encode character '\\udcd6' in position 0: surrogates not allowed",
    "file name",
    "PYTHONUTF8",
  ],
  [
    "output-cannot-encode",
    traceback(
      "/usr/lib/python3.10/http/client.py",
      "value.encode()",
      "UnicodeEncodeError: 'latin-1' codec can't encode characters in position 7-8",
    ),
    "headers",
    "PYTHONUTF8",
  ],
  [
    "compiler-missing",
    traceback(
      "C:\\env\\Lib\\site-packages\\triton\\runtime\\build.py",
      "build()",
      "RuntimeError: Failed to find C compiler.",
    ),
    "Build Tools",
  ],
  [
    "bad-arguments",
    "ipykernel_launcher.py: error: unrecognized arguments: -f kernel-1.json",
    '[{"text":"In a notebook',
  ],
  [
    "protobuf-too-old",
    "google.protobuf.runtime_version.VersionError: Detected mismatched Protobuf Gencode/Runtime major versions when loading a.proto: gencode 5.27.2 runtime 6.30.0. Same major version is required.",
    "`gencode`",
    "-U protobuf",
  ],
];

for (const [rule, log, holds, lacks] of ROWS) {
  test(`${rule} says ${holds}`, () => {
    const finding = firstFinding(log);
    const steps = JSON.stringify(finding.fixes.map(({ text, command, check }) => ({ text, command, check })));
    assert.equal(finding.rule, rule);
    assert.ok(steps.includes(holds), steps);
    if (lacks) assert.ok(!steps.includes(lacks), steps);
  });
}
