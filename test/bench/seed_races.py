#!/usr/bin/env python3
"""Plants faults of order in real programs, one at a time, and says which give a new finding.

PROGRAMS are folders, one program each. Those with no stream or graph are passed over. A change
need not make a race, as when another wait covers the same work, so read the ones that are missed.
List those that are harmless in a file, one `PROGRAM/FILE:LINE FAULT` a line, for --harmless.
"""

import argparse
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from findings import audit, find_command
from seed_faults import ENCODING, live_lines, without_comments

CHECKS = {
    f"memspace-{name}"
    for name in ("stream-race", "invalid-capture", "unsynchronized-access", "use-after-free")
}
SUFFIXES = {".cu", ".cpp", ".cuh", ".h"}
ARGUMENTS = r"\((?:[^();]|\((?:[^();]|\([^();]*\))*\))*\)"
LAST_ARGUMENT = r",\s*(?P<edit>[\w.>\[\]-]*[sS]tream[\w.>\[\]-]*)\s*"
# Each fault replaces the group `edit`.
REPLACEMENTS = [
    ("stream", rf"<<<[^;]*?{LAST_ARGUMENT}>>>", "0"),
    ("stream", rf"\b(cudaMem(cpy|set)\w*Async|cu\w+SetStream)\([^;]*?{LAST_ARGUMENT}\)+;", "0"),
    ("event-wait", rf"\b(?P<edit>cudaStreamWaitEvent{ARGUMENTS})", "cudaSuccess"),
    ("wait", rf"\b(?P<edit>cuda(Stream|Event|Device)Synchronize{ARGUMENTS})", "cudaSuccess"),
    ("edge", r"\bcudaGraphAdd\w+Node\([^,;]*,[^,;]*,[^,;]*,\s*(?P<edit>[^0,;\s][^,;]*),", "0"),
]


@dataclass(frozen=True)
class Change:
    fault: str
    program: Path
    source: Path  # Relative to the program.
    line: int
    text: str  # Of the whole file.

    def __str__(self) -> str:
        return f"{self.program.name}/{self.source}:{self.line} {self.fault}"


def edits(text: str, has_non_blocking: bool) -> Iterator[tuple[str, int, str]]:
    """Each fault with its position and the changed text, in which every line keeps its number."""
    for fault, pattern, replacement in REPLACEMENTS:
        for match in re.finditer(pattern, text):
            start, end = match.span("edit")
            # The default stream is ordered with blocking ones, unless they are being captured.
            is_captured = text.rfind("BeginCapture", 0, start) > text.rfind("EndCapture", 0, start)
            if fault == "stream" and not has_non_blocking and not is_captured:
                continue
            breaks = "\n" * match["edit"].count("\n")
            yield fault, start, text[:start] + replacement + breaks + text[end:]
    for release in re.finditer(r"\bcudaFree(Async|Host)?\((?P<name>\w+)[^();]*\)", text):
        function = text.rfind("\n}", 0, release.start()) + 1
        launch = rf"^[ \t]*[\w(]*(cudaGraphLaunch\(|\w[^;\n]*<<<[^;]*\b{release['name']}\b)"
        if launches := list(re.compile(launch, re.M).finditer(text, function, release.start())):
            at = launches[-1].start()
            moved = f"{release[0]}; {text[at : release.start()]}cudaSuccess"
            yield "release", release.start(), text[:at] + moved + text[release.end() :]


def changes(program: Path) -> Iterator[Change]:
    texts = {
        source: without_comments(source.read_text(encoding=ENCODING))
        for source in sorted(program.rglob("*"))
        if source.suffix in SUFFIXES
    }
    whole = "".join(texts.values())
    if not re.search(r"cudaStreamCreate|cudaGraphLaunch", whole):
        return
    for source, text in texts.items():
        live = {number for number, _ in live_lines(text)}
        for fault, at, changed in edits(text, "NonBlocking" in whole):
            if (line := text.count("\n", 0, at) + 1) in live:
                yield Change(fault, program, source.relative_to(program), line, changed)


def faults_in(memspace: str, folder: Path, flags: list[str]) -> set[tuple[str, str, int]]:
    return {
        (finding.check, source.name, line)
        for finding in audit(memspace, folder, ["--", *flags]).findings
        if finding.check in CHECKS
        for source, line in finding.places
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, nargs="+")
    parser.add_argument("--memspace", help="the command to measure")
    parser.add_argument("--include", action="append", type=Path, default=[], metavar="FOLDER")
    parser.add_argument("--harmless", type=Path, metavar="FILE", help="changes to leave out")
    parser.add_argument("--list", action="store_true", help="only print the changes")
    parser.add_argument("--min-recall", type=float, default=0.8)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    harmless = set(args.harmless.read_text().splitlines()) if args.harmless else set()
    every = [c for path in args.programs for c in changes(path.resolve()) if str(c) not in harmless]
    if args.list:
        print(*every, sep="\n")
        return 0
    memspace = find_command(args.memspace)

    def flags(program: Path) -> list[str]:
        return [f"-I{folder.resolve()}" for folder in [program, *args.include]]

    before = {p: faults_in(memspace, p, flags(p)) for p in {change.program for change in every}}

    def is_found(change: Change) -> bool:
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch).resolve() / change.program.name
            shutil.copytree(change.program, copy, ignore_dangling_symlinks=True)
            (copy / change.source).write_text(change.text, encoding=ENCODING)
            return bool(faults_in(memspace, copy, flags(change.program)) - before[change.program])

    found: Counter[str] = Counter()
    with ThreadPoolExecutor(args.jobs) as pool:
        for change, caught in zip(every, pool.map(is_found, every), strict=True):
            found[change.fault] += caught
            print("found: " if caught else "missed:", change, flush=True)
    for fault, planted in Counter(change.fault for change in every).items():
        print(f"{fault}: {found[fault]} of {planted}")
    print(f"found {found.total()} of {len(every)} planted faults")
    return int(not every or found.total() < args.min_recall * len(every))


if __name__ == "__main__":
    sys.exit(main())
