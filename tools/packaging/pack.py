"""Builds the self-contained wheel and archive for x86-64 Linux with glibc 2.17 or later."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

import conda_forge

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "build-wheel"

# conda-forge builds LLVM against this glibc, so no older one will do.
PLATFORM = "manylinux_2_17_x86_64"
TOOLCHAIN = [
    "sysroot_linux-64=2.17",
    *(f"{name}=22.1.0" for name in ("clangdev", "llvmdev", "lld")),
    *(f"{name}_linux-64=14" for name in ("libstdcxx-devel", "libgcc-devel")),
    *("zlib", "zstd-static", "cmake", "ninja"),
]
LINKED_IN = ["llvmdev", "clangdev", "zlib", "zstd-static"]
PYPI_LIMIT = 100 * 1000 * 1000


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def configure(toolchain: Path, build: Path) -> None:
    run(
        *("cmake", "-S", ROOT, "-B", build, "-GNinja", "-DMEMSPACE_BUILD_TESTS=OFF"),
        f"-DCMAKE_C_COMPILER={toolchain}/bin/clang",
        f"-DCMAKE_CXX_COMPILER={toolchain}/bin/clang++",
        f"-DLLVM_DIR={toolchain}/lib/cmake/llvm",
        f"-DCMAKE_PREFIX_PATH={toolchain}",
        # Without its configuration file, the compiler writes no path of this machine into the link.
        f"-DCMAKE_SYSROOT={toolchain}/x86_64-conda-linux-gnu/sysroot",
        "-DCMAKE_EXE_LINKER_FLAGS=--no-default-config -fuse-ld=lld",
        "-DCMAKE_CUDA_COMPILER=NOTFOUND",
        "-DCMAKE_DISABLE_FIND_PACKAGE_OpenCL=ON",
    )


def collect_licenses(toolchain: Path, folder: Path) -> None:
    records = [json.loads(path.read_text()) for path in toolchain.glob("conda-meta/*.json")]
    unpacked = {record["name"]: Path(record["extracted_package_dir"]) for record in records}
    for name in LINKED_IN:
        shutil.copytree(unpacked[name] / "info/licenses", folder / name)
    shutil.copy(toolchain / "include/llvm/Support/LICENSE.TXT", folder / "llvmdev/Support.txt")
    shutil.copytree(toolchain / "share/licenses/libstdc++", folder / "libstdc++-and-libgcc")


def make_wheel(build: Path, licenses: Path, tag: str, folder: Path) -> Path:
    settings = {
        "cmake.source-dir": HERE.relative_to(ROOT),
        "cmake.define.BUILD": build,
        "cmake.define.LICENSES": licenses,
        "build.targets": "all",
        "install.components": "common;standalone",
        "wheel.tags": f"py3-none-{tag}",
    }
    run(
        *(sys.executable, "-m", "pip", "wheel", "-q", "--disable-pip-version-check", ROOT),
        *("--no-build-isolation", "--no-deps", "--wheel-dir", folder),
        *(f"--config-settings={key}={value}" for key, value in settings.items()),
    )
    return next(folder.glob("*.whl"))


def check_portable(wheel: Path) -> None:
    command = [sys.executable, "-m", "auditwheel", "show", "--json", str(wheel)]
    report = json.loads(subprocess.check_output(command))
    if report["overall_tag"] != PLATFORM:
        sys.exit(f"auditwheel finds that the wheel is not for {PLATFORM}: {report}")
    if wheel.stat().st_size > PYPI_LIMIT:
        sys.exit(f"the wheel has {wheel.stat().st_size} bytes, and PyPI takes {PYPI_LIMIT}")


def make_archive(wheel: Path) -> Path:
    """Holds the files that pip would install, below one folder."""
    name = wheel.stem.replace("-py3-none", "")
    path = wheel.with_name(f"{name}.tar.gz")
    with zipfile.ZipFile(wheel) as source, tarfile.open(path, "w:gz", compresslevel=6) as archive:
        for entry in source.infolist():
            if installed := entry.filename.partition(".data/data/")[2]:
                member = tarfile.TarInfo(f"{name}/{installed}")
                member.size = entry.file_size
                member.mode = entry.external_attr >> 16 & 0o777
                member.mtime = time.mktime((*entry.date_time, 0, 0, -1))
                archive.addfile(member, source.open(entry))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/packaging/build", description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "dist", metavar="FOLDER")
    parser.add_argument(
        "--from",
        dest="build",
        type=Path,
        metavar="BUILD",
        help="link the objects of this build with its own LLVM, for use on this system only",
    )
    options = parser.parse_args()
    if options.build and not (options.build / "CMakeCache.txt").exists():
        parser.error(f"{options.build} is not a build folder")
    if not options.build and platform.machine() != "x86_64":
        parser.error("the portable wheel is built on x86-64 only; see --from")

    with tempfile.TemporaryDirectory() as scratch:
        licenses = Path(scratch, "licenses")
        licenses.mkdir()
        if options.build:
            build, tag = options.build.resolve(), f"linux_{platform.machine()}"
        else:
            build, tag, toolchain = WORK / "build", PLATFORM, WORK / "toolchain"
            conda_forge.install(toolchain, TOOLCHAIN)
            os.environ["PATH"] = f"{toolchain}/bin{os.pathsep}{os.environ['PATH']}"
            collect_licenses(toolchain, licenses)
            configure(toolchain, build)
        jobs = str(len(os.sched_getaffinity(0)))
        run("cmake", "--build", build, "--parallel", jobs, "--target", "memspace-standalone")
        wheel = make_wheel(build, licenses, tag, Path(scratch))
        if tag == PLATFORM:
            check_portable(wheel)
        options.output.mkdir(parents=True, exist_ok=True)
        for made in (wheel, make_archive(wheel)):
            print(shutil.move(made, options.output / made.name))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"tools/packaging/build: {failure}")
