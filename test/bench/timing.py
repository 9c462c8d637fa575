"""What the benchmarks of speed share: CPU time, and the commands that Clang's own tools need."""

import json
import os
import random
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    """Of a command and all the processes that it started."""

    seconds: float  # User and system time.
    mebibytes: float  # The peak resident memory of the largest.
    status: int


@dataclass(frozen=True)
class Command:
    file: str
    arguments: list[str]
    database: Path

    def tool(self, name: str) -> str:
        """A tool of the LLVM that memspace was built against."""
        return str(Path(self.arguments[0]).with_name(name))


def measure(command: Sequence[str | Path]) -> Usage:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, process.returncode)


def select(folder: Path, pattern: str) -> list[Path]:
    """The folder itself, or what the pattern matches in it."""
    paths = sorted(folder.glob(pattern)) if pattern else [folder]
    if not paths or not folder.is_dir():
        raise SystemExit(f"nothing to measure in {folder}")
    return paths


def commands(memspace: str, paths: Sequence[str | Path], work: Path) -> list[Command]:
    """Each translation unit's command for Clang, with the flags that memspace works out."""
    database = Path(tempfile.mkdtemp(dir=work))
    subprocess.run([memspace, "compdb", "-o", database, *paths], check=True, capture_output=True)
    entries = json.loads((database / "compile_commands.json").read_text())
    return [Command(entry["file"], entry["arguments"], database) for entry in entries]


def sample(population: Sequence[Command], size: int, seed: int) -> list[Command]:
    """A random sample in random order. A size of zero takes all."""
    return random.Random(seed).sample(population, min(size or len(population), len(population)))
