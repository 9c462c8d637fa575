"""Writes one program as different editors save it into before/, and its migration to expected/."""

from pathlib import Path

INCLUDE = b"#include <memspace/runtime.hpp>\n"
BEFORE = (
    b"void run() {\n\tfloat *h, *d; // caf\xc3\xa9\n\tcudaMalloc((void **)&d, 4); cudaFree(d); }\n"
)
AFTER = (
    b"void run() {\n\tfloat *h;\n\tmemspace::device_ptr<float> d; // caf\xc3\xa9\n"
    b"\tcudaMalloc(&d, 4); cudaFree(d); }\n"
)

for folder, include, body in ("before", b"", BEFORE), ("expected", INCLUDE, AFTER):
    plain = b"#include <cstdio> /* one\n two */\n" + include + body
    alone = include + b"\n" if include else b""
    files = {
        "plain.cu": plain,
        "windows.cu": plain.replace(b"\n", b"\r\n"),
        "classic.cu": plain.replace(b"\n", b"\r"),
        "latin one.cu": plain.replace(b"\xc3\xa9", b"\xe9"),
        'unfinished "line".cu': plain.rstrip(),
        "marked.cu": b"\xef\xbb\xbf" + alone + body,
        "licensed.cu": b"// Licence\n\n" + alone + b"// Runs.\n" + body,
    }
    Path(folder).mkdir()
    for name, text in files.items():
        Path(folder, name).write_bytes(text)
    Path(folder, "plain.cu").chmod(0o755)
