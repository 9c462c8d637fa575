"""Interrupts `memspace tidy FILE` while clang-tidy runs, and checks that nothing is left."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path


def interrupt(source: str, number: signal.Signals, folder: Path) -> None:
    scratch, pipe = folder / "scratch", folder / "pipe"
    scratch.mkdir()
    os.mkfifo(pipe)
    # Whoever started this test may ignore the signal, which a child would inherit.
    signal.signal(number, signal.SIG_DFL)
    command = ["memspace", "tidy", "--cuda-path=none", source, f"--vfsoverlay={pipe}"]
    tidy = subprocess.Popen(command, env={**os.environ, "TMPDIR": str(scratch)})
    # Only clang-tidy reads the overlay. This waits until it does, and then keeps it waiting.
    with pipe.open("wb", buffering=0) as overlay:
        assert any(scratch.iterdir())
        tidy.send_signal(number)
        assert tidy.wait() == -number
        assert not any(scratch.iterdir())
        try:
            overlay.write(b" ")
        except BrokenPipeError:
            return
        raise AssertionError("clang-tidy still runs")


if __name__ == "__main__":
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        with tempfile.TemporaryDirectory() as name:
            interrupt(sys.argv[1], each, Path(name))
