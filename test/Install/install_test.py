"""Uses CPack's packages and FetchContent as another project would."""

import json
import os
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from outside import (
    APIS,
    BUILD,
    CMAKE,
    FEATURES,
    FINDING,
    SOURCE,
    VERSION,
    Outside,
    needs_analyser,
    needs_cuda,
    needs_plugin,
)


class Archive(Outside):
    """The .tar.gz, unpacked and then moved."""

    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        archive = cls.package("TGZ", "*.tar.gz")
        cls.call("tar", "xzf", archive)
        cls.prefix = cls.folder / "moved here"
        Path(str(archive).removesuffix(".tar.gz")).rename(cls.prefix)
        wishes = [f"-DCMAKE_PREFIX_PATH={cls.prefix}", f"-DVERSION={VERSION}"]
        if "PLUGIN" in FEATURES:
            wishes.append("-DCOMPONENTS=analyser;plugin")
        cls.configure("build", *wishes, *APIS)

    def test_no_file_names_the_checkout(self) -> None:
        files = [path for path in self.prefix.rglob("*") if path.is_file()]
        self.assertIn(self.prefix / "include/memspace/memspace.hpp", files)
        # The manual's examples may name any folder by chance.
        for path in [path for path in files if "doc" not in path.relative_to(self.prefix).parts]:
            # A binary may name its source files in assertions; only its search path matters.
            is_binary = path.read_bytes().startswith(b"\x7fELF")
            text = self.call("readelf", "-d", path) if is_binary else path.read_text("latin-1")
            for folder in (SOURCE, BUILD):
                named = re.search(rf"(?<![\w./-]){re.escape(str(folder))}/", text)
                self.assertIsNone(named, path)

    def test_typed_programs_build_and_run(self) -> None:
        self.check_typed_programs()

    def test_find_package_serves_a_build_written_for_an_earlier_release(self) -> None:
        self.configure("earlier", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DVERSION=0.1")

    def test_find_package_refuses_what_is_not_there(self) -> None:
        for wish, refusal in [
            ("-DVERSION=99", 'compatible with requested version "99"'),
            ("-DCOMPONENTS=absent", "no component 'absent'"),
        ]:
            options = [f"-DCMAKE_PREFIX_PATH={self.prefix}", "-UVERSION", wish]
            said = self.configure("refused", *options, status=1)
            self.assertIn(refusal, " ".join(said.split()))

    @unittest.skipUnless(shutil.which("pkg-config"), "needs pkg-config")
    def test_pkg_config(self) -> None:
        ask = ["env", f"PKG_CONFIG_PATH={self.prefix}/share/pkgconfig", "pkg-config", "memspace"]
        self.assertEqual(self.call(*ask, "--modversion").strip(), VERSION)
        (flag,) = shlex.split(self.call(*ask, "--cflags"))
        self.assertEqual(Path(flag.removeprefix("-I")).resolve(), self.prefix / "include")

    def test_bandwidth_runs(self) -> None:
        self.assertIn(VERSION, self.call(self.prefix / "bin/memspace-bandwidth", "--version"))

    @needs_analyser
    def test_explain_prints_the_installed_page(self) -> None:
        page = (self.prefix / "share/doc/memspace/docs/checks/mismatched-free.md").read_text()
        longest_line = max(page.splitlines(), key=len)
        said = self.call(self.prefix / "bin/memspace", "explain", "mismatched-free")
        self.assertIn(longest_line[:40], said)

    @needs_analyser
    def test_audit_finds_a_fault(self) -> None:
        said = self.call(self.prefix / "bin/memspace", "audit", "user/faulty.cu", status=1)
        self.assertRegex(said, FINDING)

    @needs_analyser
    @needs_cuda
    def test_audit_accepts_a_typed_program(self) -> None:
        audit = [str(self.prefix / "bin/memspace"), "audit", "user/typed.cu", "-p", "build"]
        self.call(*audit, "--format=json", "-o", "audit.json")
        result = json.loads((self.folder / "audit.json").read_text())
        self.assertEqual([file["status"] for file in result["files"]], ["full"])

    @needs_analyser
    @needs_cuda
    def test_migrate_needs_nothing_from_the_checkout(self) -> None:
        said = self.call(self.prefix / "bin/memspace", "migrate", "user/raw.cu")
        self.assertRegex(said, r"(?m)^\+.*pinned_ptr<float> host")

    @needs_plugin
    def test_clang_tidy_loads_the_plugin(self) -> None:
        tidy = Path(os.environ["LLVM_BIN"], "clang-tidy")
        plugin = self.prefix / "lib/libmemspace-tidy.so"
        listed = self.call(tidy, f"--load={plugin}", "--checks=-*,memspace-*", "--list-checks")
        self.assertIn("memspace-mismatched-free", listed)

    @needs_plugin
    def test_the_command_runs_clang_tidy(self) -> None:
        tidy = [str(self.prefix / "bin/memspace"), "tidy", "user/faulty.cu"]
        self.assertRegex(self.call(*tidy, "--warnings-as-errors=*", status=1), FINDING)

    @needs_analyser
    @needs_cuda
    def test_add_lint_fails_on_a_fault(self) -> None:
        ctest = [str(CMAKE.with_name("ctest")), "--test-dir", "build", "--output-on-failure"]
        self.assertRegex(self.call(*ctest, status=8), FINDING)


class Debian(Outside):
    @classmethod
    def setUpClass(cls) -> None:
        if not re.search(r'CPACK_GENERATOR ".*DEB', (BUILD / "CPackConfig.cmake").read_text()):
            raise unittest.SkipTest("a .deb needs dpkg-dev, file and Debian's own LLVM")
        super().setUpClass()

    def owner_of(self, path: Path) -> str:
        """dpkg knows a file by either of its names, where /lib is a link to /usr/lib."""
        real = str(path.resolve())
        search = ["dpkg-query", "-S", real, real.removeprefix("/usr")]
        return subprocess.run(search, capture_output=True, text=True, check=False).stdout

    def test_depends_on_the_package_of_everything_that_it_uses(self) -> None:
        deb = self.package("DEB", "*.deb")
        depends = re.findall(r"(?:^|[,|] )([^ ,\n]+)", self.call("dpkg-deb", "-f", deb, "Depends"))
        self.call("dpkg-deb", "-x", deb, "root")
        usr = self.folder / "root/usr"
        self.assertTrue((usr / "share/cmake/memspace/memspaceConfig.cmake").is_file())

        used: list[Path] = []
        for binary in [*usr.glob("bin/*"), *usr.glob("lib/*.so")]:
            found = dict(re.findall(r"(\S+) => (\S+)", self.call("ldd", binary)))
            needed = re.findall(r"\(NEEDED\).*\[(lib.+)\]", self.call("readelf", "-d", binary))
            used += [Path(found[library]) for library in needed]
        self.assertTrue(used)
        if "LLVM" in FEATURES:
            llvm = Path(os.environ["LLVM_BIN"])
            used += [llvm / "clang-tidy", next(llvm.parent.glob("lib/clang/*/include/stddef.h"))]
        for path in used:
            self.assertIn(self.owner_of(path).partition(":")[0], depends, path)


class Fetched(Outside):
    """FetchContent, from a repository that holds the sources as they are now."""

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.configure("build", f"-DREPOSITORY={cls.make_repository().as_uri()}", *APIS)

    def test_typed_programs_build_and_run(self) -> None:
        self.check_typed_programs()

    def test_it_looks_for_nothing_and_sets_no_build_type(self) -> None:
        cache = (self.folder / "build/CMakeCache.txt").read_text()
        self.assertNotRegex(cache, r"(?m)^(LLVM|Clang|GTest|MEMSPACE_BUILD|CPACK)_")
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", cache)

    def test_it_adds_no_tests_and_installs_nothing(self) -> None:
        listed = self.call(CMAKE.with_name("ctest"), "--test-dir", "build", "-N")
        self.assertIn("Total Tests: 0", listed)
        self.call(CMAKE, "--install", "build", "--prefix", "installed")
        self.assertFalse((self.folder / "installed").exists())

    def test_it_compiles_nothing_and_adds_no_flags(self) -> None:
        database = json.loads((self.folder / "build/compile_commands.json").read_text())
        self.assertEqual({Path(entry["file"]).parent for entry in database}, {self.folder / "user"})
        for entry in database:
            name = Path(entry["file"]).name
            flags = {word for word in shlex.split(entry["command"]) if word.startswith("-")}
            flags -= {"-o", "-c", *shlex.split(os.environ["CXXFLAGS"])}
            if name == "typed.cpp":
                self.assertIn(f"-I{self.folder}/build/_deps/memspace-src/include", flags)
                flags = {flag for flag in flags if not re.match(r"-I|-isystem|-std=.*17", flag)}
            if name.endswith(".cpp"):
                self.assertEqual(flags, set(), name)


if __name__ == "__main__":
    unittest.main()
