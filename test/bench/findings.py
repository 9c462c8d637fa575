"""Runs `memspace audit` and compares its findings with the `// expect: CHECK` marks in sources.

A mark is found when a finding of that check is at its line. A mark may add a part of the finding's
message in double quotes. Any other finding is a false alarm.

`FAULT_OR_FIX(fault, fix)` is expanded before the audit, so that the audit sees one program. With
-DFIXED that is the repaired one, in which the marks do not hold.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MARK = re.compile(r'//\s*expect:\s*(memspace-[a-z-]+)(?: "([^"]*)")?')
SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cu", ".hip", ".cuh", ".cxx", ".h", ".hpp"}
TIMEOUT_SECONDS = 600
VARIANTS = re.compile(r"(?<!#define )\bFAULT_OR_FIX\(")

Place = tuple[Path, int]


class AuditError(Exception):
    """The command gave no report."""


@dataclass(frozen=True)
class Finding:
    check: str
    message: str
    places: tuple[Place, ...]  # Its own, then those of its notes.


@dataclass(frozen=True)
class Mark:
    check: str
    place: Place
    text: str = ""

    def fits(self, finding: Finding) -> bool:
        """Also by a note: a planted fault may show at another line."""
        return (
            finding.check == self.check
            and self.place in finding.places
            and self.text in finding.message
        )


@dataclass(frozen=True)
class Audit:
    findings: list[Finding]
    gaps: list[str]  # Why files were not analysed in full.


@dataclass
class Score:
    found: int = 0
    missed: list[str] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)

    def add(self, other: "Score") -> None:
        self.found += other.found
        self.missed += other.missed
        self.false_alarms += other.false_alarms
        self.gaps += other.gaps

    @property
    def marks(self) -> int:
        return self.found + len(self.missed)

    @property
    def is_perfect(self) -> bool:
        return not (self.missed or self.false_alarms or self.gaps)

    def report(self) -> str:
        lines = [f"missed: {line}" for line in self.missed]
        lines += [f"false alarm: {line}" for line in self.false_alarms]
        lines += [f"not analysed in full: {line}" for line in self.gaps]
        lines.append(f"found {self.found} of {self.marks}, {len(self.false_alarms)} false alarms")
        return "\n".join(lines)


def find_command(name: str | None) -> str:
    """The command that was named, or else the one on PATH, or else the default build's."""
    default_build = Path(__file__).resolve().parents[2] / "build/bin/memspace"
    found = shutil.which(name) if name else shutil.which("memspace") or shutil.which(default_build)
    if not found:
        sys.exit(f"{name or 'memspace'} is not built")
    return found


def audit(memspace: str, path: Path, options: Sequence[str] = ()) -> Audit:
    def place(entry: dict[str, Any]) -> Place:
        return Path(entry["file"]).resolve(), entry["line"]

    command = [memspace, "audit", "--format=json", "-j", "1", str(path), *options]
    try:
        run = subprocess.run(
            command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise AuditError(f"{path}: no result after {TIMEOUT_SECONDS} s") from error
    if run.returncode not in (0, 1, 2) or not run.stdout:
        raise AuditError(f"{path}: exit status {run.returncode}: {run.stderr.strip()}")
    report = json.loads(run.stdout)
    return Audit(
        [
            Finding(entry["check"], entry["message"], tuple(map(place, [entry, *entry["notes"]])))
            for entry in report["findings"]
        ],
        [
            f"{entry['path']}: {reason}"
            for entry in report["files"]
            for reason in entry["reasons"] or [entry["status"]]
            if entry["status"] != "full"
        ],
    )


def sources_in(path: Path) -> list[Path]:
    files = [path] if path.is_file() else sorted(path.rglob("*"))
    return [file for file in files if file.suffix in SOURCE_SUFFIXES]


def expand_variants(text: str, fixed: bool) -> str:
    """Keeps one argument of each FAULT_OR_FIX, and every line break."""
    while use := VARIANTS.search(text):
        bounds, depth = [use.end() - 1], 1
        while depth > 0:
            at = bounds[-1] + 1
            while depth > 1 or text[at] not in ",)":
                depth += (text[at] == "(") - (text[at] == ")")
                at += 1
            bounds.append(at)
            depth -= text[at] == ")"
        begin, end = bounds[1:] if fixed else bounds[:2]
        before, after = text[use.start() : begin], text[end : bounds[2]]
        kept = "\n" * before.count("\n") + text[begin + 1 : end] + "\n" * after.count("\n")
        text = text[: use.start()] + kept + text[bounds[2] + 1 :]
    return text


def read_marks(path: Path) -> list[Mark]:
    return [
        Mark(check, (source.resolve(), number), text)
        for source in sources_in(path)
        for number, line in enumerate(source.read_text(errors="replace").split("\n"), 1)
        for check, text in MARK.findall(line)
    ]


def score(memspace: str, path: Path, options: Sequence[str] = ()) -> Score:
    """Audits a file or a folder. One cause must give one finding, so a second is a false alarm."""
    fixed = "-DFIXED" in options
    if not any(VARIANTS.search(file.read_text(errors="replace")) for file in sources_in(path)):
        return compare(memspace, path, options, read_marks(path))
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, path.name)
        if path.is_file():
            shutil.copy(path, copy)
        else:
            shutil.copytree(path, copy)
        for file in sources_in(copy):
            file.write_text(expand_variants(file.read_text(), fixed))
        return compare(memspace, copy, options, [] if fixed else read_marks(copy))


def compare(memspace: str, path: Path, options: Sequence[str], marks: list[Mark]) -> Score:
    result = Score()
    try:
        outcome = audit(memspace, path, options)
    except AuditError as error:
        outcome = Audit([], [str(error)])
    result.gaps = outcome.gaps
    unclaimed = list(outcome.findings)
    for mark in marks:
        fitting = [
            each for each in outcome.findings if mark.fits(each) and each.places[0] == mark.place
        ]
        if not fitting:
            result.missed.append(f"{mark.place[0]}:{mark.place[1]}: {mark.check} {mark.text}")
            continue
        result.found += 1
        fresh = [finding for finding in fitting if finding in unclaimed]
        if fresh:
            unclaimed.remove(fresh[0])
    for finding in unclaimed:
        source, line = finding.places[0]
        result.false_alarms.append(f"{source}:{line}: {finding.check}: {finding.message}")
    return result
