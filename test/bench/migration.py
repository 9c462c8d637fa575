#!/usr/bin/env python3
"""Measures `memspace migrate` on a seeded random sample of the programs in a folder.

A program is a folder with a source file that defines main. FOLDER is copied to WORK/before and
WORK/after and is not changed itself.

  migrate  rewrites each program in WORK/after, and checks that a second run changes nothing
  build    builds each in both copies: with its Makefile, or else all its sources with nvcc
  run      runs each, by `make run` or as it is, and compares what the two copies print

Each stage adds to WORK/results.json, so WORK can move to a machine with a GPU between stages.
"""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = (".cu", ".cpp", ".cc", ".cxx", ".c")
MAIN = re.compile(rb"\bmain\s*\([^;{]*\{")
SUMMARY = re.compile(r"typed (\d+) of (\d+) GPU")
NUMBER = re.compile(r"\s*[-+]?(0x[0-9a-f]+|\d[\d.,]*(e[-+]?\d+)?)\s*", re.IGNORECASE)
TIMING = re.compile(
    r"time|elapsed|took|speedup|throughput|bandwidth|flop|/s\b|(\b|\d)([mun]?s|[mu]?secs?|seconds)\b",
    re.IGNORECASE,
)


@dataclass
class Program:
    name: str
    typed: int = 0
    allocations: int = 0
    changed: bool = False
    settled: bool = True
    built_before: bool | None = None
    built_after: bool | None = None
    same_output: bool | None = None


def execute(command: list[str], folder: Path, log: str, seconds: float | None = None) -> int | None:
    """Returns the exit status, or None if the time ran out. The output goes to folder/log."""
    with (folder / log).open("wb") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            return process.wait(seconds)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            return None


def find_programs(folder: Path, pattern: str) -> list[str]:
    holders = {
        path.parent
        for program in folder.glob(pattern)
        for path in program.glob("*")
        if path.suffix in SOURCES and path.is_file() and MAIN.search(path.read_bytes())
    }
    return sorted(str(holder.relative_to(folder)) for holder in holders)


def migrate(program: Program, options: argparse.Namespace) -> None:
    folder = options.work / "after" / program.name
    command = [options.memspace, "migrate", "-j1", "."]
    execute([*command, "--write"], folder, "migrate.log")
    log = (folder / "migrate.log").read_text(errors="replace")
    if summary := SUMMARY.search(log):
        program.typed, program.allocations = int(summary[1]), int(summary[2])
    else:
        # Nothing was analysed, so its allocations are counted as they are written.
        text = b"".join(path.read_bytes() for path in folder.glob("*") if path.is_file())
        program.allocations = len(
            re.findall(rb"\bcu(?:daMalloc|daHostAlloc|MemAlloc)\w*\s*\(", text)
        )
    program.changed = "; rewrote " in log
    if program.changed:
        program.settled = not subprocess.run(
            command, cwd=folder, capture_output=True, check=False
        ).stdout


def build(program: Program, options: argparse.Namespace) -> None:
    def builds(copy: str) -> bool:
        folder = options.work / copy / program.name
        sources = sorted(path.name for path in folder.iterdir() if path.suffix in SOURCES)
        flags = shlex.split(options.nvcc_flags.format(root=options.work / copy))
        nvcc = ["nvcc", "-std=c++17", "-o", "program", *sources, *flags]
        return (
            execute(["make"] if (folder / "Makefile").exists() else nvcc, folder, "build.log") == 0
        )

    program.built_before = builds("before")
    if program.built_before:
        program.built_after = builds("after") if program.changed else True


def run(program: Program, options: argparse.Namespace) -> None:
    def output(copy: str) -> list[str] | None:
        folder = options.work / copy / program.name
        command = ["make", "-s", "run"] if (folder / "Makefile").exists() else ["./program"]
        # The migrated program is not to fail for sharing the GPU with others.
        seconds = options.seconds * (3 if copy == "after" else 1)
        if execute(command, folder, "run.log", seconds) != 0:
            return None
        lines = (folder / "run.log").read_text(errors="replace").splitlines()
        return [NUMBER.sub("#", line) if TIMING.search(line) else line for line in lines]

    # Only a program that repeats its own output can show a difference.
    if program.built_after and program.changed:
        expected = output("before")
        if expected and expected == output("before"):
            program.same_output = expected == output("after")


def report(programs: list[Program]) -> bool:
    counted = [program for program in programs if program.built_before is not False]
    typed = sum(program.typed for program in counted)
    allocations = sum(program.allocations for program in counted)
    faults = {
        "a second run changes": [program.name for program in programs if not program.settled],
        "no longer builds": [program.name for program in programs if program.built_after is False],
        "prints something else": [each.name for each in programs if each.same_output is False],
    }
    print(f"programs: {len(programs)}, rewritten: {sum(each.changed for each in programs)}")
    print(f"build before: {sum(bool(program.built_before) for program in programs)}")
    print(f"build after: {sum(bool(program.built_after) for program in programs)}")
    print(f"typed: {typed} of {allocations} allocations ({typed / max(allocations, 1):.1%})")
    print(f"same output: {sum(bool(program.same_output) for program in programs)}")
    for fault, names in faults.items():
        for name in names:
            print(f"{fault}: {name}")
    return not any(faults.values())


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=lambda name: Path(name).resolve())
    parser.add_argument("--stages", default="migrate,build", help="default: %(default)s")
    parser.add_argument("--programs", default="**", help="a glob for their folders")
    parser.add_argument("--sample", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--memspace", type=os.path.abspath, default=ROOT / "build/bin/memspace")
    parser.add_argument("--nvcc-flags", default="", help="{root} stands for the copy of FOLDER")
    parser.add_argument("--seconds", type=float, default=10, help="the longest run that is tried")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    stages: dict[str, Callable[[Program, argparse.Namespace], None]] = {
        "migrate": migrate,
        "build": build,
        "run": run,
    }
    if not set(options.stages.split(",")) <= set(stages):
        parser.error(f"the stages are {', '.join(stages)}")

    results = options.work / "results.json"
    if options.stages.startswith("migrate"):
        names = find_programs(options.folder, options.programs)
        if not names or options.work.exists():
            parser.error(f"{options.work} exists" if names else "the folder holds no program")
        random.Random(options.seed).shuffle(names)
        programs = [Program(name) for name in names[: options.sample]]
        for copy in ("before", "after"):
            shutil.copytree(options.folder, options.work / copy, symlinks=True)
    else:
        programs = [Program(**fields) for fields in json.loads(results.read_text())]

    os.environ["CPATH"] = str(ROOT / "include")
    for stage in options.stages.split(","):
        with ThreadPoolExecutor(options.jobs) as pool:
            for _ in pool.map(stages[stage], programs, [options] * len(programs)):
                results.write_text(json.dumps([asdict(each) for each in programs], indent=1))
    return 0 if report(programs) else 1


if __name__ == "__main__":
    sys.exit(main())
