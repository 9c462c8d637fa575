#!/usr/bin/env python3
"""Measures `memspace audit` on whole projects, against Clang or another build of memspace.

Each project is FOLDER[:PATH[:FLAGS]], as in `f5c:src:-DHAVE_CUDA=1`. PATH is audited in a copy of
FOLDER, with no database. All times are CPU time.
"""

import argparse
import json
import shlex
import shutil
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from findings import find_command
from timing import Usage, commands, measure, sample

# One function is edited: this one, which is added to the median file with a GPU operation.
FUNCTION = "\nvoid added_by_the_benchmark(void *p) {{ cudaMemset(p, {}, 4); }}\n"


class Project:
    def __init__(self, specification: str, work: Path) -> None:
        folder, path, flags = [*specification.split(":", 2), "", ""][:3]
        self.name = Path(folder).resolve().name
        self.work = work
        self.root = work / "sources"
        shutil.copytree(folder, self.root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        (self.root / ".git").mkdir()
        self.arguments: list[str | Path] = [self.root / path, "--", *shlex.split(flags)]
        self.report = work / "report.json"

    def audit(self, memspace: str, cache: str, *options: str) -> Usage:
        self.report.unlink(missing_ok=True)
        output = [f"--cache-dir={self.work / cache}", "--format=json", "-o", str(self.report)]
        usage = measure([memspace, "audit", *output, *options, *self.arguments])
        if not self.report.exists():
            raise SystemExit(f"{self.name}: the audit gave no report, and status {usage.status}")
        return usage

    def parse(self, memspace: str, cache: str) -> Usage:
        """A shard reads what has changed, and analyses nothing."""
        options = [f"--cache-dir={self.work / cache}", "--shard=1/1"]
        return measure([memspace, "audit", *options, *self.arguments])

    def median_source(self, sources: list[Path]) -> Path:
        """By size, among those with a GPU operation."""
        named = {
            Path(each["file"]).name for each in json.loads(self.report.read_text())["operations"]
        }
        by_size = sorted((p.stat().st_size, p) for p in sources if p.name in named or not named)
        return by_size[len(by_size) // 2][1]


def measure_project(project: Project, memspace: str, options: argparse.Namespace) -> Counter[str]:
    """Returns milliseconds and counts, which add up over projects."""
    figures: Counter[str] = Counter()

    def record(name: str, seconds: float) -> None:
        figures[name] = round(seconds * 1000)

    cold = project.audit(memspace, "cache")
    record("cold", cold.seconds)
    if options.keep_reports:
        shutil.copy(project.report, options.keep_reports / f"{project.name}.json")
    coverage = json.loads(project.report.read_text())["coverage"]
    figures["operations"], figures["gaps"] = sum(coverage.values()), coverage["not_analysed"]
    print(f"{project.name}: largest process: {cold.mebibytes:.0f} MiB", flush=True)

    units = commands(memspace, project.arguments, project.work)
    edited = project.median_source([Path(unit.file) for unit in units])
    text = edited.read_bytes()
    for value in (0, 1):
        edited.write_bytes(text + FUNCTION.format(value).encode())
        record("edit", project.audit(memspace, "cache").seconds)
    edited.write_bytes(text + FUNCTION.format(2).encode())
    record("parse", project.parse(memspace, "cache").seconds)
    edited.write_bytes(text)

    if options.as_given:
        record("given", project.audit(memspace, "given", "--configurations=0").seconds)
    if options.against:
        other = project.audit(options.against, "other")
        record("other", other.seconds)
        print(f"{project.name}: the other build's largest process: {other.mebibytes:.0f} MiB")
    else:
        chosen = sample(units, options.sample, options.seed)
        times = [measure([*unit.arguments, "-fsyntax-only"]).seconds for unit in chosen]
        record("other", statistics.fmean(times) * len(units))
    return figures


def print_figures(name: str, figures: Counter[str], baseline: str) -> None:
    cold, other = figures["cold"], max(figures["other"], 1)
    line = (
        f"{name}: cold {cold / 1000:.1f} s, {cold / other:.2f} of {baseline} ({other / 1000:.0f} s)"
    )
    if "given" in figures:
        line += f"; without other configurations {figures['given'] / other:.2f}"
    line += f"; after one function changes {figures['edit'] / max(cold, 1):.1%}"
    line += f" ({figures['parse'] / max(cold, 1):.1%} to parse it once)"
    print(f"{line}; {figures['gaps']} of {figures['operations']} operations are gaps", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", metavar="PROJECT")
    parser.add_argument(
        "--sample", type=int, default=0, help="files of each for clang (default: all)"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--as-given", action="store_true", help="also with --configurations=0")
    parser.add_argument("--against", metavar="MEMSPACE", help="another build, in place of clang")
    parser.add_argument("--keep-reports", type=Path, metavar="DIR", help="the cold audits' JSON")
    parser.add_argument("--memspace")
    options = parser.parse_args()
    baseline = "the other build" if options.against else "clang -fsyntax-only"

    total: Counter[str] = Counter()
    for specification in options.projects:
        with tempfile.TemporaryDirectory() as work:
            project = Project(specification, Path(work))
            figures = measure_project(project, find_command(options.memspace), options)
        print_figures(project.name, figures, baseline)
        total.update(figures)
    print_figures("all", total, baseline)


if __name__ == "__main__":
    main()
