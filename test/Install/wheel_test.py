"""Installs the wheel, its archive and the sources with pip, and uses them."""

import json
import os
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any

from outside import APIS, BUILD, FINDING, LLVM, SOURCE, TOOLCHAINS, VERSION, Outside

DIST = Path(os.environ["DIST"])


class Wheel(Outside):
    hidden_folders = (BUILD, SOURCE, *TOOLCHAINS)
    prefix: Path
    command: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        shutil.copytree(SOURCE / "docs/examples/legacy", cls.folder / "legacy")
        cls.prefix = cls.folder / "an environment"
        cls.command = cls.prefix / "bin/memspace"
        cls.call(sys.executable, "-m", "venv", "--without-pip", cls.prefix, hidden=False)
        pip = [sys.executable, "-m", "pip", "--python", str(cls.prefix), "install", "--no-index"]
        cls.call(*pip, next(DIST.glob("*.whl")), hidden=False)

    def audit_example(self, *command: str | Path, hidden: bool = True) -> Any:
        audit = ["audit", "legacy", "--format=json", "-o", "audit.json"]
        self.call(*command, *audit, status=1, hidden=hidden)
        return json.loads((self.folder / "audit.json").read_text())

    def test_it_finds_the_same_as_the_full_build(self) -> None:
        full = self.audit_example(BUILD / "bin/memspace", hidden=False)
        self.assertEqual(len(full["findings"]), 4)
        # A conda environment with compilers sets this, and conda-forge's Clang heeds it.
        packed = self.audit_example("env", "CONDA_BUILD_SYSROOT=/absent", self.command)
        for member in ("findings", "coverage", "files"):
            self.assertEqual(packed[member], full[member])

    def test_it_loads_no_llvm(self) -> None:
        loaded = self.call("ldd", self.command)
        self.assertIn("libc.so", loaded)
        self.assertNotRegex(loaded, "(?i)llvm|clang")

    def test_tidy_has_our_checks_and_its_own(self) -> None:
        self.assertRegex(self.call(self.command, "tidy", "user/faulty.cu", status=1), FINDING)
        (self.folder / "null.cpp").write_text("#include <cstddef>\nint *p = NULL;\n")
        said = self.call(self.command, "tidy", "null.cpp", "--checks=modernize-use-nullptr")
        self.assertIn("use nullptr", said)

    def test_migrate(self) -> None:
        said = self.call(self.command, "migrate", "user/raw.cu")
        self.assertRegex(said, r"(?m)^\+.*pinned_ptr<float> host")

    def test_it_names_its_headers_and_package(self) -> None:
        self.assertEqual(self.call(self.command, "--include-dir"), f"{self.prefix}/include\n")
        package = self.call(self.command, "--cmake-dir").strip()
        found = [f"-Dmemspace_DIR={package}", "-DCMAKE_CXX_COMPILER=g++"]
        self.configure("named", *found, "-DCOMPONENTS=analyser")
        said = self.configure("named", "-DCOMPONENTS=plugin", status=1)
        self.assertIn("no component 'plugin'", " ".join(said.split()))

    def test_cmake_finds_it_from_path_and_typed_programs_build(self) -> None:
        class WithToolkit(Outside):
            folder = self.folder

        path = os.environ["PATH"]
        self.addCleanup(os.environ.update, PATH=path)
        os.environ["PATH"] = f"{self.command.parent}:{path}"
        WithToolkit.configure("build", f"-DVERSION={VERSION}", *APIS)
        WithToolkit().check_typed_programs()

    def test_the_archive_has_the_same_files(self) -> None:
        archive = next(DIST.glob("*.tar.gz"))
        self.call("tar", "xzf", archive, hidden=False)
        unpacked = self.folder / archive.name.removesuffix(".tar.gz")
        for folder in ("include/memspace", "share", "bin/memspace"):
            self.call("diff", "-rq", unpacked / folder, self.prefix / folder)
        # It finds its headers through a link too.
        (self.folder / "link").symlink_to(unpacked / "bin/memspace")
        self.assertRegex(self.call("./link", "audit", "user/faulty.cu", status=1), FINDING)


class FromGit(Outside):
    """pip configures, links and installs. Only the objects come from the build under test."""

    @classmethod
    def install(cls, *settings: str, status: int = 0) -> str:
        return cls.call(
            *("env", f"CMAKE_CXX_COMPILER_LAUNCHER={cls.folder}/user/reuse_object.sh"),
            *(sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"),
            *("--no-cache-dir", "--prefix", "installed", f"git+{cls.folder.as_uri()}/repository"),
            *(f"--config-settings=cmake.define.{setting}" for setting in settings),
            status=status,
            hidden=False,
        )

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.make_repository()

    def test_it_installs_the_command_and_the_plugin(self) -> None:
        self.install(f"LLVM_DIR={os.environ['LLVM_DIR']}")
        said = self.call("installed/bin/memspace", "audit", "user/faulty.cu", status=1)
        self.assertRegex(said, FINDING)
        tidy = [f"{LLVM}/bin/clang-tidy", "--load=installed/lib/libmemspace-tidy.so"]
        self.assertIn("memspace-leak", self.call(*tidy, "--checks=memspace-*", "--list-checks"))

    def test_without_llvm_it_says_what_is_missing(self) -> None:
        said = self.install("CMAKE_DISABLE_FIND_PACKAGE_LLVM=ON", status=1)
        self.assertIn("needs LLVM, Clang and clang-tidy", " ".join(said.split()))


if __name__ == "__main__":
    unittest.main()
