#!/usr/bin/env python3
"""Measures recall on real code: plants one fault in a copy of a program, and looks for a finding.

PROGRAMS are folders, one program each. Lines in comments, macros and #if blocks are left alone,
because they may not be compiled. A fault that the unchanged program already shows is not counted.
"""

import argparse
import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from faults import FAULTS
from findings import AuditError, Mark, audit, find_command

# Keeps every byte of a file as it is.
ENCODING = "latin-1"


@dataclass(frozen=True)
class Site:
    fault: str
    program: Path
    source: Path  # Relative to the program.
    line: int


def without_comments(text: str) -> str:
    return re.sub(r"/\*.*?\*/|//[^\n]*", lambda m: re.sub(r"[^\n]", " ", m[0]), text, flags=re.S)


def live_lines(text: str) -> Iterator[tuple[int, str]]:
    depth, continued = 0, False
    for number, line in enumerate(text.split("\n"), 1):
        depth += bool(re.match(r"\s*#\s*if", line)) - bool(re.match(r"\s*#\s*endif", line))
        if depth == 0 and not continued and not line.lstrip().startswith("#"):
            yield number, line
        continued = line.rstrip().endswith("\\")


def sites(program: Path) -> Iterator[Site]:
    for source in sorted(program.rglob("*.cu")):
        text = without_comments(source.read_text(encoding=ENCODING))
        for number, line in live_lines(text):
            is_whole = line.count("(") == line.count(")")
            if "cuda" not in line and "free" not in line:
                continue
            for name, fault in FAULTS.items():
                match = re.search(fault.pattern, line)
                if match and "all" in match.groupdict() and not is_whole:
                    continue
                if match and (
                    not fault.context or re.search(fault.context.replace("NAME", match["p"]), text)
                ):
                    yield Site(name, program, source.relative_to(program), number)


def is_reported(memspace: str, folder: Path, site: Site, flags: list[str]) -> bool:
    includes = [f"-I{site.program}", f"-I{(site.program / site.source).parent}"]
    mark = Mark(f"memspace-{FAULTS[site.fault].check}", (folder / site.source, site.line))
    try:
        return any(map(mark.fits, audit(memspace, folder, ["--", *includes, *flags]).findings))
    except AuditError as error:
        print(error, file=sys.stderr)
        return False


def is_caught(memspace: str, site: Site, flags: list[str]) -> bool | None:
    """None if the unchanged program has the finding too."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / site.program.name
        shutil.copytree(site.program, copy, ignore_dangling_symlinks=True)
        if is_reported(memspace, copy, site, flags):
            return None
        source, fault = copy / site.source, FAULTS[site.fault]
        lines = source.read_text(encoding=ENCODING).split("\n")
        code = without_comments("\n".join(lines)).split("\n")[site.line - 1]
        # The pattern was matched with comments blanked, which keeps every column in its place.
        match = re.search(fault.pattern, code)
        assert match
        line = lines[site.line - 1]
        lines[site.line - 1] = (
            line[: match.start()] + match.expand(fault.replacement) + line[match.end() :]
        )
        source.write_text("\n".join(lines), encoding=ENCODING)
        return is_reported(memspace, copy, site, flags)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, nargs="+")
    parser.add_argument("--memspace", help="the command to measure")
    parser.add_argument("--fault", action="append", choices=FAULTS, help="plant only these kinds")
    parser.add_argument("--include", action="append", type=Path, default=[], metavar="FOLDER")
    parser.add_argument("--per-fault", type=int, default=25)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--min-recall", type=float, default=0.95)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    memspace = find_command(args.memspace)
    flags = [f"-I{folder.resolve()}" for folder in args.include]

    every = [site for program in args.programs for site in sites(program.resolve())]
    random.Random(args.seed).shuffle(every)
    chosen = [
        site
        for fault in args.fault or FAULTS
        for site in [site for site in every if site.fault == fault][: args.per_fault]
    ]
    planted: Counter[str] = Counter()
    found: Counter[str] = Counter()
    with ThreadPoolExecutor(args.jobs) as pool:
        results = pool.map(lambda site: is_caught(memspace, site, flags), chosen)
        for site, caught in zip(chosen, results, strict=True):
            if caught is not None:
                planted[site.fault] += 1
                found[site.fault] += caught
            if caught is False:
                print(f"missed: {site.program.name}/{site.source}:{site.line} {site.fault}")
    for fault in planted:
        print(f"{fault}: {found[fault]} of {planted[fault]}")
    print(f"found {found.total()} of {planted.total()} planted faults")
    return int(not planted or found.total() < args.min_recall * planted.total())


if __name__ == "__main__":
    sys.exit(main())
