"""Configuration of the lit suites. lit provides the name `config`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.join(config.source_dir, "test"))
from lit_format import StrictShTest  # noqa: E402

config.name = "memspace"
config.test_format = StrictShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".test"]
config.excludes = ["Inputs", "bench", "cases", "fuzz", "unit"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

# FileCheck, not, split-file, clang++ and clang-tidy come from the LLVM that was built against.
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")

# `--param built-in` runs the tests that compare marks as if there were no toolkit.
built_in = "built-in" in lit_config.params
if built_in:
    config.nvcc = ""
    config.test_exec_root = os.path.join(config.build_dir, "test-built-in")
toolkit = " --cuda-path=none" if built_in else ""

config.needs = []
config.optional = {"cuda-13", "other-clang-tidy", "sarif-schema"}
if built_in or not shutil.which("nvcc"):
    config.optional.add("cuda")
# `tools/dev` installs these only there.
if not os.path.exists("/etc/debian_version") or "ubuntu" in Path("/etc/os-release").read_text():
    config.optional |= {"chromium", "pre-commit"}

config.substitutions += [
    # Compares the findings with the `// expect: CHECK` marks of a file or a folder.
    ("%verify", f"%python %root/test/bench/verify.py{toolkit}"),
    ("%score", f"%python %root/test/bench/score_cases.py{toolkit}"),
    # `%{exit} N COMMAND...` passes if the command ends with status N.
    ("%{exit}", """sh -c '"$@"; test $? = "$0"'"""),
    ("%plugin", os.path.join(config.build_dir, "lib", "libmemspace-tidy.so")),
    ("%python", sys.executable),
    ("%cmake", config.cmake),
    ("%root", config.source_dir),
    ("%build", config.build_dir),
]

if config.nvcc:
    config.available_features.add("cuda")
    config.substitutions += [
        ("%nvcc", config.nvcc),
        # Clang 19 includes a header that CUDA 13 no longer has.
        ("%removed_headers", f"-idirafter {config.source_dir}/lib/Workspace/Headers/fallback"),
        ("%cuda_path", str(Path(config.nvcc).resolve().parent.parent)),
    ]
else:
    config.substitutions.append(("%cuda_path", "none"))
if config.has_opencl:
    config.available_features.add("opencl")
    # Debian packages OpenCL's C++ bindings apart from its C headers.
    if os.path.exists("/usr/include/CL/opencl.hpp"):
        config.available_features.add("opencl-bindings")

# The system's packages are not seen by a Python from a virtual environment or pyenv.
for python in (sys.executable, "/usr/bin/python3"):
    probe = [python, "-c", "import jsonschema, yaml"]
    if shutil.which(python) and subprocess.run(probe, capture_output=True).returncode == 0:
        config.available_features.add("python-packages")
        config.substitutions.append(("%full_python", python))
        break
