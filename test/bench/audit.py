#!/usr/bin/env python3
"""Measures the coverage, speed and memory of `memspace audit` on a folder of programs.

The audit gets no database and no flags. It runs on a copy, so FOLDER is not changed. All times are
CPU time, and the baselines are Clang's tools with the flags that `memspace compdb` writes.
"""

import argparse
import json
import math
import shutil
import statistics
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from findings import find_command
from timing import Command, Usage, commands, measure, sample, select


class Benchmark:
    def __init__(self, memspace: str, jobs: int, work: Path) -> None:
        self.memspace = memspace
        self.jobs = jobs
        self.work = work

    def audit(self, paths: Sequence[Path], cache: str) -> tuple[Usage, dict[str, str]]:
        """Returns what the audit used, and the status of each file."""
        report = self.work / "report.json"
        report.unlink(missing_ok=True)
        options = [f"-j{self.jobs}", f"--cache-dir={self.work / cache}", "--format=json"]
        usage = measure([self.memspace, "audit", *options, "-o", report, *paths])
        if not report.exists():
            raise SystemExit(f"the audit gave no report, and status {usage.status}")
        files = json.loads(report.read_text())["files"]
        return usage, {file["path"]: file["status"] for file in files}


def print_coverage(statuses: dict[str, str]) -> None:
    count, total = Counter(statuses.values()), len(statuses)
    print(f"files: {total} ({count['full']} full, {count['partial']} partial)")
    print(
        f"in full: {count['full'] / total:.1%}; at least in part: {1 - count['failed'] / total:.1%}"
    )


def print_ratio(name: str, cold: Usage, times: Sequence[float], population: int) -> None:
    """Scales a sample's times to all files. The margin is one standard error."""
    mean = statistics.fmean(times)
    line = f"cold audit / {name}: {cold.seconds / (mean * population):.3f}"
    line += f" ({mean * population:.0f} s"
    if 1 < len(times) < population:
        variance = statistics.variance(times) / len(times) * (1 - len(times) / population)
        line += f" +-{math.sqrt(variance) / mean:.0%}, from {len(times)} of {population} files"
    print(line + ")", flush=True)


def syntax_only(command: Command) -> float:
    return measure([*command.arguments, "-fsyntax-only"]).seconds


def static_analyser(command: Command) -> float:
    options = ["--config={Checks: '-*,clang-analyzer-*'}", f"-p={command.database}"]
    return measure([command.tool("clang-tidy"), *options, command.file]).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", metavar="GLOB", help="audit these paths in FOLDER")
    parser.add_argument("--sample", type=int, default=0, help="files for clang (default: all)")
    parser.add_argument("--analyzer-sample", type=int, default=30, help="files for clang-tidy")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=0)
    parser.add_argument("--memspace")
    parser.add_argument("--keep-report", type=Path, metavar="FILE", help="the cold audit's JSON")
    options = parser.parse_args()
    select(options.folder, options.only)

    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        copy = work / "sources"
        shutil.copytree(options.folder, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        (copy / ".git").mkdir()
        paths = select(copy, options.only)
        bench = Benchmark(find_command(options.memspace), options.jobs, work)

        cold, statuses = bench.audit(paths, "cache")
        if options.keep_report:
            shutil.copy(work / "report.json", options.keep_report)
        print_coverage(statuses)
        print(f"cold audit: {cold.seconds:.1f} s; largest process: {cold.mebibytes:.0f} MiB")

        units = commands(bench.memspace, paths, work)
        by_size = sorted((Path(unit.file) for unit in units), key=lambda p: (p.stat().st_size, p))
        with by_size[len(by_size) // 2].open("a") as median:
            median.write("\nint added_by_the_benchmark(void) { return 1; }\n")
        warm, _ = bench.audit(paths, "cache")
        print(f"after one file changes: {warm.seconds:.2f} s, {warm.seconds / cold.seconds:.1%}")

        folders = sorted({Path(unit.file).parent for unit in units})[::10]
        tenth = [Path(unit.file) for unit in units if Path(unit.file).parent in folders]
        small, counted = bench.audit(tenth, "other-cache")
        growth = 10 * (cold.seconds / len(statuses)) / (small.seconds / len(counted))
        print(f"ten times the files: {growth:.1f} times as long", end=" ")
        print(f"(every tenth folder: {len(counted)} files, {small.seconds:.1f} s)", flush=True)

        times = [syntax_only(unit) for unit in sample(units, options.sample, options.seed)]
        print_ratio("clang -fsyntax-only", cold, times, len(units))
        times = [static_analyser(u) for u in sample(units, options.analyzer_sample, options.seed)]
        print_ratio("clang-analyzer-*", cold, times, len(units))


if __name__ == "__main__":
    main()
