"""Uses memspace as another project would. CMakeLists.txt sets the environment."""

import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["SOURCE_DIR"])
BUILD = Path(os.environ["BUILD_DIR"])
CMAKE = Path(os.environ["CMAKE"])
VERSION = os.environ["VERSION"]
FEATURES = os.environ["FEATURES"].split()
APIS = [f"-D{feature}=ON" for feature in FEATURES if feature in ("CUDA", "OPENCL")]
FINDING = r"faulty.cu:7:3: (error|warning): .*\[memspace-mismatched-free"

needs_analyser = unittest.skipUnless("LLVM" in FEATURES, "the analyser was not built")
needs_plugin = unittest.skipUnless("PLUGIN" in FEATURES, "the plugin was not built")
needs_cuda = unittest.skipUnless(
    "CUDA" in FEATURES, "needs the toolkit from https://developer.nvidia.com/cuda-downloads"
)


@functools.cache
def without_checkout() -> list[str]:
    """What to put before a command so that it finds the sources and the build folder empty."""
    mounts = [f"mount -t tmpfs none {shlex.quote(str(folder))}" for folder in (BUILD, SOURCE)]
    prefix = ["unshare", "-rm", "sh", "-c", " && ".join([*mounts, 'exec "$@"']), "-"]
    probe = [*prefix, "test", "!", "-e", str(SOURCE / "CMakeLists.txt")]
    if shutil.which("unshare") and subprocess.run(probe, check=False).returncode == 0:
        return prefix
    print("Mount namespaces are not allowed here, so the checkout stays visible.")
    return []


class Outside(unittest.TestCase):
    """Works in a folder away from the checkout, which holds a copy of the user's project."""

    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp(prefix="memspace-install-")).resolve()
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        shutil.copytree(Path(__file__).with_name("Inputs"), cls.folder / "user")

    @classmethod
    def call(cls, *command: str | Path, status: int = 0, hidden: bool = True) -> str:
        caches = dict.fromkeys(["XDG_CACHE_HOME", "POCL_CACHE_DIR"], str(cls.folder / "cache"))
        done = subprocess.run(
            [*(without_checkout() if hidden else []), *command],
            cwd=cls.folder,
            env=os.environ | caches,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        if done.returncode != status:
            raise AssertionError(f"{command} ended with {done.returncode}:\n{done.stdout}")
        return done.stdout

    @classmethod
    def package(cls, generator: str, pattern: str) -> Path:
        config = BUILD / "CPackConfig.cmake"
        cpack = CMAKE.with_name("cpack")
        cls.call(cpack, "--config", config, "-G", generator, "-B", cls.folder, hidden=False)
        return next(cls.folder.glob(pattern))

    @classmethod
    def configure(cls, build: str, *options: str, status: int = 0) -> str:
        export = "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
        return cls.call(CMAKE, "-S", "user", "-B", build, export, *options, status=status)

    def check_typed_programs(self) -> None:
        if not APIS:
            self.skipTest("needs CUDA or OpenCL")
        self.call(CMAKE, "--build", "build")
        if "CUDA" in FEATURES:
            self.assertEqual(self.call("build/typed-cuda"), "42\n")
        if "OPENCL" in FEATURES:
            self.assertRegex(self.call("build/typed-opencl"), r"(?m)^(42|no device)$")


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
            wishes.append("-DCOMPONENTS=analyser")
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
    def test_the_command_finds_its_plugin(self) -> None:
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
        repository = cls.folder / "repository"
        # Tests that run meanwhile may be writing Python's caches.
        caches = shutil.ignore_patterns("__pycache__")
        for name in ("include", "lib", "tools", "test"):
            shutil.copytree(SOURCE / name, repository / name, symlinks=True, ignore=caches)
        shutil.copy(SOURCE / "CMakeLists.txt", repository)
        git = ["git", "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@invalid"]
        cls.call(*git, "init", "--initial-branch=main")
        cls.call(*git, "add", ".")
        cls.call(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Sources")
        cls.configure("build", f"-DREPOSITORY={repository.as_uri()}", *APIS)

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
