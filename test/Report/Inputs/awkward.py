"""Makes a project whose names and source look like markup and commands, and checks each report.

usage: awkward.py make FOLDER | check FOLDER | validate FOLDER SCHEMA
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes

NAME = b"::a <\"b'>,c%20\n\x1b[2J caf\xc3\xa9 \xe9#?.cu"
BEFORE = "  /* </script><img src=x> <!-- \x1b[2J é 😀 ::error:: {{data}} */ "
SOURCE = f"""int main() {{
  int *p;
  cudaMallocHost(&p, sizeof("</script>")); // \udce9
{BEFORE}cudaFree(p);
}}
"""
CONDITION = '#if __has_include("</script><img src=x>](y){0}")'
PARTIAL = f"""void outside(float **);
void run(float *given) {{
  float *kept, *lost, *off, host[4];
  cudaMalloc(&lost, 16);
  outside(&lost);
  cudaFree(given);
  cudaMalloc(&kept, 16);
  cudaMemcpy(host, kept, 16, cudaMemcpyHostToDevice);
{CONDITION}
  cudaMalloc(&off, 16);
#endif
}}
"""


def make(folder: Path) -> None:
    (folder / ".git").mkdir(parents=True)
    (folder / os.fsdecode(NAME)).write_bytes(SOURCE.encode(errors="surrogateescape"))
    (folder / "partial.cu").write_text(PARTIAL)
    (folder / "failed.cu").symlink_to("nowhere")


def report(folder: Path, form: str) -> str:
    command = ["memspace", "audit", ".", "--checks=-memspace-leak", f"--format={form}"]
    run = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert run.returncode == 2, run
    assert b"\x1b" not in run.stdout + run.stderr, run
    assert all(line.startswith("memspace: ") for line in run.stderr.decode().splitlines()), run
    return run.stdout.decode()


def check_sarif(log: Any, fingerprint: str) -> None:
    (run,) = log["runs"]
    result, copy = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] == "memspace-mismatched-free"
    assert rule["help"]["markdown"].startswith("# memspace-mismatched-free")
    assert result["level"] == "error"
    assert result["partialFingerprints"]["primaryLocationLineHash"] == fingerprint

    place = result["locations"][0]["physicalLocation"]
    assert re.fullmatch(r"[\w.%-]+", place["artifactLocation"]["uri"], re.ASCII)
    assert unquote_to_bytes(place["artifactLocation"]["uri"]) == NAME
    column = len(BEFORE.encode("utf-16-le")) // 2 + 1
    region = {"startLine": 4, "startColumn": column, "endLine": 4, "endColumn": column + 8}
    assert place["region"] == region, place
    (edit,) = result["fixes"][0]["artifactChanges"][0]["replacements"]
    assert edit == {"deletedRegion": region, "insertedContent": {"text": "cudaFreeHost"}}
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [s["location"]["physicalLocation"]["region"]["startLine"] for s in steps] == [3, 4]

    assert "fixes" not in copy
    assert copy["properties"]["whyNotFixed"] in copy["relatedLocations"][-1]["message"]["text"]

    (invocation,) = run["invocations"]
    gaps = {
        note["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]: note["level"]
        for note in invocation["toolExecutionNotifications"]
        if "locations" in note
    }
    assert gaps == {"failed.cu": "error", "partial.cu": "warning"}, gaps
    (gap,) = (n for n in invocation["toolExecutionNotifications"] if n["level"] == "warning")
    assert gap["locations"][0]["physicalLocation"]["region"]["startLine"] == 10
    assert "\\](y){{0}}" in gap["message"]["text"], gap
    assert invocation["executionSuccessful"] is False


def check_coverage(whole: Any) -> None:
    assert whole["coverage"] == {"checked": 5, "unresolved": 1, "not_analysed": 1}
    assert whole["files"][-1]["coverage"] == {"checked": 3, "unresolved": 1, "not_analysed": 1}
    unchecked = [(op["line"], op["state"]) for op in whole["operations"] if op["reason"]]
    assert unchecked == [(6, "unresolved"), (10, "not-analysed")], unchecked
    (gap,) = (gap for gap in whole["gaps"] if gap["file"] == "partial.cu")
    assert (gap["line"], gap["cause"], gap["callee"]) == (10, "switched-off", "cudaMalloc")
    assert CONDITION in gap["reason"]
    fates = [site["fate"] for site in whole["allocations"]]
    assert fates == ["released", "lost-track", "never-released", "not-analysed"], fates


def check(folder: Path) -> None:
    name = NAME.decode(errors="replace")
    whole = json.loads(report(folder, "json"))
    finding, copy = whole["findings"]
    assert whole["version"] == 1
    assert (finding["file"], finding["line"]) == (name, 4)
    assert finding["column"] == len(BEFORE.encode()) + 1
    assert [note["line"] for note in finding["notes"]] == [3]
    statuses = {file["path"]: (file["status"], bool(file["reasons"])) for file in whole["files"]}
    assert statuses == {
        name: ("full", False),
        "failed.cu": ("failed", True),
        "partial.cu": ("partial", True),
    }, statuses
    assert copy["fixes"] == []
    assert [edit["replacement"] for edit in copy["suggestions"]] == ["cudaMemcpyDeviceToHost"]
    check_coverage(whole)

    check_sarif(json.loads(report(folder, "sarif")), finding["fingerprint"])

    issues = json.loads(report(folder, "gitlab"))
    assert issues[0]["location"] == {"path": name, "lines": {"begin": 4}}
    assert [issue["severity"] for issue in issues] == ["critical", "critical", "major", "info"]
    assert len({issue["fingerprint"] for issue in issues}) == 4

    commands = report(folder, "github").splitlines()
    assert [line.split()[0] for line in commands] == ["::error"] * 3 + ["::notice"], commands
    properties = commands[0].split("::")[1].split(",")
    assert [text.split("=")[0] for text in properties] == ["error file", "line", "col", "title"]

    lines = report(folder, "text").splitlines()
    assert all(re.match(r"(\./::a .*|partial)\.cu:\d+:\d+: | +\d* \| ", line) for line in lines), (
        lines
    )

    page = report(folder, "html")
    assert page.count("</script>") == 2
    assert "<img" not in page


def validate(folder: Path, schema: Path) -> None:
    command = [sys.executable, "-m", "jsonschema", str(schema)]
    subprocess.run(command, input=report(folder, "sarif").encode(), check=True)


if __name__ == "__main__":
    actions: dict[str, Any] = {"make": make, "check": check, "validate": validate}
    actions[sys.argv[1]](*map(Path, sys.argv[2:]))
