"""Runs `memspace audit` and compares its findings with the `// expect: CHECK` marks in sources.

A mark is found when a finding of that check, or one of its notes, points at its line. A mark may
add a part of the finding's message in double quotes. Any other finding is a false alarm.
"""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MARK = re.compile(r'//\s*expect:\s*(memspace-[a-z-]+)(?: "([^"]*)")?')
SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cu", ".hip", ".cuh", ".cxx", ".h", ".hpp"}
TIMEOUT_SECONDS = 600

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
            # What this macro drops is the other variant of a test, which has a run of its own.
            if entry["status"] != "full" and "'FAULT_OR_FIX' drops" not in reason
        ],
    )


def read_marks(path: Path) -> list[Mark]:
    sources = [path] if path.is_file() else sorted(path.rglob("*"))
    return [
        Mark(check, (source.resolve(), number), text)
        for source in sources
        if source.suffix in SOURCE_SUFFIXES
        for number, line in enumerate(source.read_text(errors="replace").split("\n"), 1)
        for check, text in MARK.findall(line)
    ]


def score(memspace: str, path: Path, options: Sequence[str] = ()) -> Score:
    """Audits a file or a folder. One cause must give one finding, so a second is a false alarm."""
    result = Score()
    try:
        outcome = audit(memspace, path, options)
    except AuditError as error:
        outcome = Audit([], [str(error)])
    result.gaps = outcome.gaps
    marks = read_marks(path)
    unclaimed = list(outcome.findings)
    for mark in marks:
        fitting = [finding for finding in outcome.findings if mark.fits(finding)]
        if not fitting:
            result.missed.append(f"{mark.place[0]}:{mark.place[1]}: {mark.check} {mark.text}")
            continue
        result.found += 1
        fresh = [finding for finding in fitting if finding in unclaimed]
        if fresh:
            unclaimed.remove(min(fresh, key=lambda finding: finding.places.index(mark.place)))
    for finding in unclaimed:
        source, line = finding.places[0]
        result.false_alarms.append(f"{source}:{line}: {finding.check}: {finding.message}")
    return result
