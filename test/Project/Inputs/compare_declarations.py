"""Compares the built-in declarations with a toolkit's headers, and prints each difference.

Usage: compare_declarations.py BUILT_IN_FOLDER TOOLKIT_INCLUDE_FOLDER
"""

import re
import subprocess
import sys

HEADERS = [
    "cuda.h",
    "cuda_runtime_api.h",
    "cuda_profiler_api.h",
    "cublas_v2.h",
    "cufft.h",
    "curand.h",
]
PUBLIC = re.compile(r"cu[A-Za-z]|CU")
FUNCTION = re.compile(r"^[|`]-FunctionDecl .* (\w+) '")
PARAMETER = re.compile(r"^[| ] [|`]-ParmVarDecl .* (\w+) '([^']*)'")
ENUMERATOR = re.compile(r"EnumConstantDecl .* (\w+) '")
NUMBER_MACRO = re.compile(r"^#define (\w+) ((?:0x)?[0-9A-Fa-f]+)$", re.MULTILINE)


def clang(folder: str, *options: str) -> str:
    source = "".join(f"#include <{header}>\n" for header in HEADERS)
    command = ["clang", "-xc", "-w", "-fsyntax-only", "-isystem", folder, *options, "-"]
    return subprocess.run(
        command, input=source, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def declarations(folder: str) -> dict[str, list[str] | int]:
    """Each C function's parameters, with their stars and constness, and each enumerator's value."""
    functions: dict[str, list[str]] = {}
    values: dict[str, int] = {}
    parameters: list[str] = []
    name, value = "", -1
    for line in clang(folder, "-Xclang", "-ast-dump").splitlines():
        if found := FUNCTION.match(line):
            # A name with a version stands for the plain one, unless that is declared too.
            plain = found[1].removesuffix("_v2")
            parameters = functions[found[1] if plain in functions else plain] = []
        elif found := PARAMETER.match(line):
            parameters.append("".join(re.findall(r"\bconst |\*", found[2])) + found[1])
        elif re.search("-(Enum|Record)Decl", line):
            name, value = "", -1
        elif found := ENUMERATOR.search(line):
            name, value = found[1], value + 1
            values[name] = value
        elif name and (found := re.search(r"value: Int (-?\d+)", line)):
            value = values[name] = int(found[1])
    for macro, number in NUMBER_MACRO.findall(clang(folder, "-E", "-dM")):
        if PUBLIC.match(macro) and not macro.endswith("VERSION"):
            values[macro] = int(number, 0)
    return {**functions, **values}


own, real = declarations(sys.argv[1]), declarations(sys.argv[2])
names = [name for name in own if PUBLIC.match(name)]
for name in names:
    if own[name] != real.get(name):
        print(f"{name} is {own[name]}, and in the toolkit {real.get(name)}")
print(f"compared {len(names)}")
