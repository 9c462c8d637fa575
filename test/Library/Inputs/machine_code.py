"""Checks that each kernel typed_X in a file compiles to the same machine code as raw_X.

Usage: machine_code.py FILE SCRATCH_DIR INCLUDE_DIR NVCC

The pair named `control` must differ, which shows that the comparison can fail. Kernels whose names
start with `cached_` must load through the read-only cache alone.
"""

import re
import struct
import subprocess
import sys
from pathlib import Path


def text_sections(elf: bytes) -> dict[str, bytes]:
    """Each kernel's machine code, by the kernel's name."""
    (table,) = struct.unpack_from("<Q", elf, 0x28)
    entry_size, count, names_index = struct.unpack_from("<HHH", elf, 0x3A)
    headers = [struct.unpack_from("<I20xQQ", elf, table + i * entry_size) for i in range(count)]
    names = headers[names_index][1]
    sections = {}
    for name_offset, offset, size in headers:
        name = elf[names + name_offset : elf.index(0, names + name_offset)].decode()
        if name.startswith(".text."):
            sections[name.removeprefix(".text.")] = elf[offset : offset + size]
    return sections


def main() -> None:
    source, scratch, include, nvcc = sys.argv[1:]
    Path(scratch).mkdir(parents=True, exist_ok=True)
    ptx, cubin = Path(scratch, "kernels.ptx"), Path(scratch, "kernels.cubin")
    subprocess.run(
        [nvcc, "-std=c++17", f"-I{include}", "-arch=sm_75", "-ptx", source, "-o", ptx], check=True
    )

    failures = []
    for architecture in ("sm_75", "sm_90"):
        subprocess.run([nvcc, f"-arch={architecture}", "-cubin", ptx, "-o", cubin], check=True)
        code = text_sections(cubin.read_bytes())
        for name in re.findall(r"\btyped_(\w+)\(", Path(source).read_text()):
            same = code[f"typed_{name}"] == code[f"raw_{name}"]
            print(f"{architecture} {name}: {'same' if same else 'different'}")
            if same == (name == "control"):
                failures.append(f"{name} on {architecture}")

    bodies = {body.split("(")[0]: body for body in ptx.read_text().split(".entry ")[1:]}
    for name in re.findall(r"\b(cached_\w+)\(", Path(source).read_text()):
        if set(re.findall(r"ld\.global(?:\.nc)?", bodies[name])) != {"ld.global.nc"}:
            failures.append(f"{name} does not load through the read-only cache")
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
