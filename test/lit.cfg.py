"""Configuration of the lit suites. lit provides the name `config`."""

import os
import sys
from pathlib import Path

import lit.formats

config.name = "memspace"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".test"]
config.excludes = ["Inputs", "bench", "cases", "fuzz", "unit"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

# FileCheck, not, split-file, clang++ and clang-tidy come from the LLVM that was built against.
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")

config.substitutions += [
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
if config.has_opencl:
    config.available_features.add("opencl")
