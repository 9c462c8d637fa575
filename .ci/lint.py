"""Runs the formatters and linters on the repository, or on the named files. See tools/dev."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = (".cpp", ".cu")
HEADERS = (".h", ".hpp", ".cuh")
WORKFLOWS = (".github/", "action.yml", "docs/ci.md")

Command = list[str]


def list_files(*pathspecs: str) -> list[str]:
    """Lists tracked and new files, relative to the root."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *pathspecs]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return sorted({name for name in names if (ROOT / name).is_file()})


def list_fixtures() -> set[str]:
    lines = (ROOT / ".clang-format-ignore").read_text().splitlines()
    return set(list_files(*(f":(glob){line}" for line in lines if line and line[0] != "#")))


def is_script(name: str, suffix: str, interpreter: bytes) -> bool:
    if Path(name).suffix:
        return name.endswith(suffix)
    first_line = (ROOT / name).read_bytes().partition(b"\n")[0]
    return first_line.startswith(b"#!") and interpreter in first_line


def cuda_flags(nvcc: str) -> Command:
    toolkit = Path(nvcc).resolve().parent.parent
    return [
        *("-xcuda", "--cuda-host-only", "-nocudalib", "-Wno-unknown-cuda-version"),
        *(f"--cuda-path={toolkit}", f"-isystem{toolkit}/include/cccl"),
    ]


def tidy_commands(tidy: str, build: Path, sources: list[str]) -> list[Command]:
    """Gives one command a source. Headers are checked through the sources that include them."""
    entries = json.loads((build / "compile_commands.json").read_text())
    database = {Path(entry["file"]).resolve(): shlex.split(entry["command"]) for entry in entries}
    bundles = {
        Path(member).resolve(): str(path)
        for path in database
        if path.parent.name == "Unity"
        for member in re.findall(r'#include "(.+)"', path.read_text())
    }
    nvcc = shutil.which("nvcc")
    commands: list[Command] = []
    for name in sources:
        recorded = database.get(ROOT / name)
        if bundle := bundles.get(ROOT / name):
            # A unity build's files are checked as they are compiled: together, and once.
            command = [tidy, "--quiet", f"-p={build}", "--config-file=.clang-tidy", bundle]
            command += ["--checks=-bugprone-suspicious-include", "--header-filter=(lib|tools)/.*"]
            commands += [] if command in commands else [command]
        elif recorded and name.endswith(".cpp"):
            commands.append([tidy, "--quiet", f"-p={build}", name])
        elif nvcc:
            # Clang does not take nvcc's options, and what lit compiles is in no database.
            flags = [flag for flag in recorded or [] if flag.startswith(("-I", "-D"))]
            standard = re.search(r"RUN:.* (-std=c\+\+\d+)", (ROOT / name).read_text())
            flags += [standard[1] if standard else "-std=c++17", "-Wall", "-Wextra", "-Iinclude"]
            if name.endswith(".cu"):
                flags += cuda_flags(nvcc)
            else:
                flags += [f"-isystem{Path(nvcc).resolve().parent.parent}/include"]
            commands.append([tidy, "--quiet", name, "--", *flags])
        else:
            print(f"lint: clang-tidy skips {name}, as there is no CUDA toolkit")
    return commands


def run(command: Command) -> bool:
    result = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    if result.returncode != 0:
        print(result.stdout, end="", flush=True)
    return result.returncode == 0


def run_step(title: str, commands: list[Command]) -> bool:
    start = time.monotonic()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = all(list(pool.map(run, commands)))
    verdict = "ok" if passed else "FAILED"
    print(f"lint: {title}: {verdict} ({time.monotonic() - start:.0f} s)", flush=True)
    return passed


def on_files(command: Command, files: list[str]) -> list[Command]:
    return [command + files] if files else []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["lint", "format"])
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--llvm", required=True)
    parser.add_argument("paths", type=Path, nargs="*")
    options = parser.parse_intermixed_args()
    for path in options.paths:
        if not path.exists():
            parser.error(f"{path} does not exist")

    def llvm_tool(name: str) -> str:
        return shutil.which(f"{name}-{options.llvm}") or name

    files = list_files(*(str(path.resolve()) for path in options.paths))
    fixtures = list_fixtures()
    cxx = [name for name in files if name.endswith(SOURCES + HEADERS) and name not in fixtures]
    python = [name for name in files if is_script(name, ".py", b"python")]
    shell = [name for name in files if is_script(name, ".sh", b"sh")]

    if options.action == "format":
        steps = {
            "clang-format": on_files([llvm_tool("clang-format"), "-i"], cxx),
            "ruff format": on_files(["ruff", "format"], python),
        }
    else:
        sources = [name for name in cxx if name.endswith(SOURCES)]
        # lit runs its configuration with names that it supplies itself.
        typed = [name for name in python if not name.endswith("lit.cfg.py")]
        folders = sorted({Path(name).parent for name in typed})
        has_workflows = any(name.startswith(WORKFLOWS) for name in files)
        steps = {
            "clang-format": on_files([llvm_tool("clang-format"), "--dry-run", "--Werror"], cxx),
            "layering": [[sys.executable, ".ci/check_layering.py", "."]],
            "shellcheck": on_files(["shellcheck"], shell),
            "actionlint": [["python3", ".ci/lint_workflows.py"]] if has_workflows else [],
            "ruff": on_files(["ruff", "check"], python),
            "ruff format": on_files(["ruff", "format", "--diff"], python),
            # One run a folder, since scripts in different folders may share a name.
            "mypy": [
                ["mypy", f"--cache-dir={options.build}/mypy/{folder}", "--scripts-are-modules"]
                + [name for name in typed if Path(name).parent == folder]
                for folder in folders
            ],
            "clang-tidy": tidy_commands(llvm_tool("clang-tidy"), options.build, sources),
        }
    results = [run_step(title, commands) for title, commands in steps.items() if commands]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
