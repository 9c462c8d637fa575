#!/usr/bin/env python3
"""Migrates a copy of a project, and measures how many of its launches are checked afterwards.

FOLDER is copied to WORK/before and WORK/after, and is not changed itself. The arguments after
WORK go to `memspace migrate`. A second run must change nothing.

With --compile, nvcc also compiles the sources that the glob names in both copies. Each that
compiled before must still compile, and its kernels must have the same machine code.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENCODING = re.compile(r"/\* (0x[0-9a-f]{16}) \*/")


@dataclass
class Compiled:
    seconds: float
    kernels: list[list[str]]


def compile_source(copy: Path, source: Path, flags: list[str]) -> Compiled | None:
    output = copy / f"{source}.o"
    command = ["nvcc", "-std=c++17", f"-I{ROOT / 'include'}", *flags, "-c", str(source)]
    with (copy / f"{source}.log").open("wb") as log:
        process = subprocess.Popen([*command, "-o", output], cwd=copy, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        return None
    listing = subprocess.run(
        ["cuobjdump", "-sass", output], capture_output=True, text=True, check=False
    ).stdout
    # A kernel's name is left out: it changes with a typed parameter, and with the file's text.
    kernels = sorted(ENCODING.findall(code) for code in listing.split("Function :")[1:])
    return Compiled(usage.ru_utime + usage.ru_stime, kernels)


def compare_builds(options: argparse.Namespace) -> list[str]:
    before, after = options.work / "before", options.work / "after"
    sources = sorted({p.relative_to(before) for glob in options.compile for p in before.glob(glob)})
    flags = shlex.split(options.nvcc_flags)
    with ThreadPoolExecutor(options.jobs) as pool:
        jobs = [
            [pool.submit(compile_source, copy, source, flags) for copy in (before, after)]
            for source in sources
        ]
    faults = []
    pairs = []
    for source, (old, new) in zip(
        sources, ([job.result() for job in two] for two in jobs), strict=True
    ):
        if old and new:
            pairs.append((old, new))
            if old.kernels != new.kernels:
                faults.append(f"other machine code: {source}")
        elif old:
            faults.append(f"no longer compiles: {source}")
    print(f"{len(pairs)} of {len(sources)} sources compile in both copies")
    if pairs:
        ratio = sum(new.seconds for _, new in pairs) / sum(old.seconds for old, _ in pairs)
        print(f"kernels compared: {sum(len(old.kernels) for old, _ in pairs)}")
        print(f"compile time, after / before: {ratio:.2f}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--memspace", type=os.path.abspath, default=ROOT / "build/bin/memspace")
    parser.add_argument("--compile", action="append", metavar="GLOB", help="may be repeated")
    parser.add_argument("--nvcc-flags", default="", help="relative paths start in each copy")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=lambda name: Path(name).resolve())
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if options.work.exists():
        parser.error(f"{options.work} exists")
    for copy in ("before", "after"):
        shutil.copytree(options.folder, options.work / copy, symlinks=True)

    def migrate(*first: str) -> subprocess.CompletedProcess[str]:
        command = [options.memspace, "migrate", f"-j{options.jobs}", *first, *options.arguments]
        return subprocess.run(
            command,
            cwd=options.work / "after",
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )

    written = migrate("--write")
    (options.work / "migrate.log").write_text(written.stderr)
    print(*(line for line in written.stderr.splitlines() if ": note: " not in line), sep="\n")
    if written.returncode != 0:
        return 1
    again = migrate().stdout
    (options.work / "again.patch").write_text(again)
    faults = ["a second run changes more: see again.patch"] if again else []
    if options.compile:
        faults += compare_builds(options)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
