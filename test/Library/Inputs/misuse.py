"""Checks that each misuse in a file fails with a short error that names it, and its twin compiles.

Usage: misuse.py FILE SCRATCH_DIR INCLUDE_DIR NVCC COMPILER...

A compiler is nvcc, or a C++ compiler, or `cuda:` and a Clang to run in CUDA mode. The file holds
declarations, then cases of three comment lines: WRONG, RIGHT and ERROR, a regular expression. Both
forms are statements of a host function. WRONG(cuda) needs a CUDA compiler, and WRONG(kernel) is
the body of a kernel.
"""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

MAX_LINES = 10
CASE = re.compile(r"^// WRONG(?:\((cuda|kernel)\))?: (.+)\n// RIGHT: (.+)\n// ERROR: (.+)$", re.M)
# The compilers' closing counts.
SUMMARY = re.compile(r"\d+ errors? (generated|detected)|^\s*$")


@dataclass(frozen=True)
class Case:
    needs: str
    wrong: str
    right: str
    reason: str

    def function(self, name: str, body: str) -> str:
        kernel = "__global__ void {}(kernel_memory m)"
        head = kernel if self.needs == "kernel" else "void {}()"
        return f"{head.format(name)} {{ {body}; }}\n"


class Compiler:
    """Compiles functions after the file's declarations, which it precompiles where it can."""

    def __init__(self, name: str, scratch: Path, prelude: str, include: str, nvcc: Path) -> None:
        self.scratch = scratch
        scratch.mkdir(parents=True, exist_ok=True)
        self.header = scratch / "prelude.hpp"
        self.header.write_text(prelude)
        toolkit = nvcc.resolve().parent.parent
        self.is_nvcc = Path(name).name == "nvcc"
        self.is_cuda = self.is_nvcc or name.startswith("cuda:")
        self.command = [name.removeprefix("cuda:"), "-std=c++17", f"-I{include}"]
        self.host = ["-include", str(self.header)]
        self.device = self.host
        if self.is_nvcc:
            return
        if not self.is_cuda:
            self.command += ["-isystem", f"{toolkit}/include", "-x", "c++"]
            self.run(
                "-c", "-x", "c++-header", str(self.header), "-o", f"{self.header}.gch", check=True
            )
            return
        self.command += [f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version", "-x", "cuda"]
        # Clang 19 includes a header that CUDA 13 no longer has.
        self.command += ["-idirafter", f"{include}/../lib/Workspace/Headers/fallback"]
        self.device = [*self.host, "--cuda-device-only", "--cuda-gpu-arch=sm_75"]
        emit = ["--cuda-host-only", "-S", "-Xclang", "-emit-pch"]
        self.run(*emit, str(self.header), "-o", f"{self.header}.host", check=True)
        self.host = ["--cuda-host-only", "-include-pch", f"{self.header}.host"]

    def run(self, *arguments: str, check: bool = False) -> str:
        """The compiler's output if it fails, and otherwise nothing."""
        result = subprocess.run(
            [*self.command, *arguments], capture_output=True, text=True, check=False
        )
        if check and result.returncode:
            sys.exit(result.stderr)
        return result.stdout + result.stderr if result.returncode else ""

    def errors(self, functions: str, on_device: bool = False) -> str:
        unit = self.scratch / "case.cu"
        unit.write_text(functions)
        side = self.device if on_device else self.host
        return self.run(*side, "-c", str(unit), "-o", f"{unit}.o")

    def errors_by_case(self, cases: list[Case]) -> list[str]:
        """nvcc is slow to start, so one run is split up by the lines that its errors name."""
        found = [""] * len(cases)
        missing = len(cases) + 1
        # It instantiates no function templates after an error, so it takes several runs.
        while self.is_nvcc and 0 < found.count("") < missing:
            missing = found.count("")
            together = "".join(
                "\n" if found[i] else case.function(f"wrong{i}", case.wrong)
                for i, case in enumerate(cases)
            )
            for error in self.errors(together).split("\n\n"):
                line = re.search(r"case\.cu\((\d+)\): error|at line (\d+) of \S*case\.cu", error)
                if line and ": error" in error:
                    found[int(line[1] or line[2]) - 1] += error + "\n"
        # What is left fails only in code generation, or shares an instantiation with another case.
        return [
            error or self.errors(case.function("wrong", case.wrong), case.needs == "kernel")
            for case, error in zip(cases, found, strict=True)
        ]


def failures_of(compiler: Compiler, cases: list[Case]) -> list[str]:
    failures = []
    twins = "".join(case.function(f"right{i}", case.right) for i, case in enumerate(cases))
    errors = compiler.errors(twins)
    if not compiler.is_nvcc and any(case.needs == "kernel" for case in cases):
        errors += compiler.errors(twins, on_device=True)
    if errors:
        failures.append(f"a correct twin does not compile:\n{errors}")
    for case, error in zip(cases, compiler.errors_by_case(cases), strict=True):
        lines = [line for line in error.splitlines() if not SUMMARY.search(line)]
        if not error:
            failures.append(f"{case.wrong}\ncompiles")
        elif not re.search(case.reason, error):
            failures.append(f"{case.wrong}\ndoes not say '{case.reason}':\n{error}")
        elif len(lines) > MAX_LINES:
            failures.append(f"{case.wrong}\ntakes {len(lines)} lines:\n{error}")
    return failures


def main() -> None:
    source, scratch, include, nvcc, *names = sys.argv[1:]
    text = Path(source).read_text()
    cases = [Case(*fields) for fields in CASE.findall(text)]
    if not cases or len(cases) != text.count("// WRONG"):
        sys.exit("malformed cases")
    prelude = (Path(__file__).parent / "memory.hpp").read_text() + text[: text.index("// WRONG")]
    failures = []
    for index, name in enumerate(names):
        compiler = Compiler(name, Path(scratch, str(index)), prelude, include, Path(nvcc))
        applicable = [case for case in cases if compiler.is_cuda or not case.needs]
        failures += [f"{name}: {failure}" for failure in failures_of(compiler, applicable)]
    if failures:
        sys.exit("\n\n".join(failures))


if __name__ == "__main__":
    main()
