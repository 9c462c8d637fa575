"""Uses the HTML report in a browser, as a reader with only a keyboard would.

usage: page.py make FOLDER    writes a project with 10,000 findings
       page.py check FOLDER   which holds awkward.html and large.html
"""

import sys
from pathlib import Path

from browser import Browser

FILES = 10
FUNCTIONS = 500
FUNCTION = """void step{n}() {{
  float *data{n};
  cudaMallocHost(&data{n}, 2048);
  scale<<<1, 1>>>(data{n});
  cudaDeviceSynchronize();
  cudaFree(data{n});
}}
"""


def make(folder: Path) -> None:
    (folder / ".git").mkdir(parents=True)
    for part in range(FILES):
        numbers = range(part * FUNCTIONS, (part + 1) * FUNCTIONS)
        (folder / f"part{part}").mkdir()
        (folder / f"part{part}/main.cu").write_text(
            "__global__ void scale(float *p) { *p *= 2; }\nint main() {}\n"
            + "".join(FUNCTION.format(n=n) for n in numbers)
        )


def expect(actual: object, expected: object) -> None:
    assert actual == expected, f"{actual!r} is not {expected!r}"


def tab_to(tab: Browser, selector: str) -> None:
    for _ in range(60):
        tab.press("Tab")
        if tab.evaluate(f"document.activeElement.matches({selector!r})"):
            return
    raise AssertionError(f"Tab does not reach {selector}")


def check_awkward(tab: Browser, page: Path) -> None:
    tab.open(page)
    expect(tab.texts(".card strong"), ["2", "0", "71%", "33%"])
    tab.open(page, "#findings")
    assert "</script><img src=x> <!-- <U+001B>[2J é 😀" in tab.texts(".marked")[0]
    expect(tab.texts("mark"), ["cudaFree", "cudaMallocHost"])
    expect(tab.texts(".entry strong")[0], "::a <\"b'>,c%20<U+000A><U+001B>[2J café <E9>#?.cu:4")
    expect(tab.texts("img"), [])
    tab.open(page, "#files")
    expect(tab.texts("td .badge"), ["failed", "partial", "full"])
    tab.open(page, "#findings?id=gone&check=%3Cb%3E")
    expect(tab.texts("[role=alert]"), ["The linked finding is not in this report."])


def in_sight(tab: Browser, selector: str) -> bool:
    """Whether the first such element can be seen whole, without scrolling."""
    box = tab.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
    width, height = tab.evaluate("[innerWidth, innerHeight]")
    return bool(
        0 <= box["left"] < box["right"] <= width and 0 <= box["top"] < height - box["height"]
    )


def check_coverage(tab: Browser, page: Path) -> None:
    tab.open(page)
    states = ["5 checked", "1 unresolved", "1 not analysed"]
    expect(tab.texts(".card .legend span"), [*states, "1 full", "1 partial", "1 failed"])
    assert in_sight(tab, ".blind-spots")
    assert "missed in 2 files" in tab.texts(".blind-spots p")[0]
    tab_to(tab, '.blind-spots [href^="#operations"]')
    tab.follow_link()
    expect(tab.texts("td .badge"), ["unresolved"])

    tab.open(page, "#files")
    tab_to(tab, '[href^="#operations?q=partial"]')
    expect(tab.evaluate("document.activeElement.text"), "3 checked, 1 unresolved, 1 not analysed")
    tab.follow_link()
    expect(tab.texts("h1"), ["7 GPU operations: 5 checked, 1 unresolved, 1 not analysed"])
    expect(tab.texts("td .badge"), ["not analysed", "unresolved", *["checked"] * 3])
    tab.open(page, "#gaps")
    expect(tab.texts("td .badge"), ["failed", "switched off"])
    expect(tab.texts("td:first-child code"), ["failed.cu", "partial.cu:10"])
    assert "</script><img src=x>" in tab.texts("td:last-child")[1]
    expect(tab.texts("img"), [])
    tab.open(page, "#allocations")
    expect(tab.texts("td:nth-child(6)"), ["line 4", "lost track", "never released", "not analysed"])
    tab.open(page, "#findings?check=copy-direction")
    expect(tab.texts(".fix"), [])
    assert "--fix does not apply it: the pointers" in tab.texts(".suggestion")[0]


def check_summary(tab: Browser, page: Path) -> None:
    tab.open(page)
    expect(tab.texts("h1"), ["10,000 findings in 10 files"])
    expect(tab.texts(".blind-spots > p"), ["Every GPU operation was checked."])
    expect(tab.texts(".chart .count")[:4], ["5,000", "5,000", "1,000", "1,000"])
    widths = "[...document.querySelectorAll('.track span')].map((bar) => bar.offsetWidth)"
    assert min(tab.evaluate(widths)) > 50
    tab_to(tab, '[href$="folder=part3"]')
    tab.follow_link()
    expect(tab.texts("[role=status]"), ["1–100 of 1,000 findings"])
    tab_to(tab, "select[name=level]")
    tab.press("ArrowDown")
    expect(tab.texts("[role=status]"), ["1–100 of 500 findings"])


def check_findings(tab: Browser, page: Path) -> None:
    tab.open(page)
    tab.press("/", "Enter", "End")
    expect(tab.texts("[role=status]"), ["9,901–10,000 of 10,000 findings"])
    expect(len(tab.texts(".entry")), 100)
    tab.press("ArrowUp", "k", "k", "j")
    assert "data4997" in tab.texts(".detail h2")[0]
    tab.open(page, tab.evaluate("location.hash"))
    assert "data4997" in tab.texts(".entry[aria-current]")[0]

    tab.press("/", *"DATA1234 mismatched")
    expect(tab.texts("[role=status]"), ["1 finding"])
    expect(tab.texts(".marked"), ["  cudaFree(data1234);", "  cudaMallocHost(&data1234, 2048);"])
    tab.press("x")
    expect(tab.texts("[role=status]"), ["0 findings"])


def check_inventory(tab: Browser, page: Path) -> None:
    tab.open(page, "#allocations?q=data1001")
    expect(tab.texts("h1"), ["5,000 GPU allocations, 0 typed"])
    cells = ["data1001", "step1001", "pinned", "cudaMallocHost", "2048", "2 KiB"]
    expect(tab.texts("td > *"), [*cells, "main.cu:12", "part2", "scale", "line 15", "raw"])


def check_themes(tab: Browser, page: Path) -> None:
    red = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    for scheme in ("dark", "light"):
        tab.prefer(scheme)
        tab.open(page)
        expect(tab.evaluate(red) < 128, scheme == "dark")
    tab_to(tab, "#theme")
    tab.press("Enter")
    assert tab.evaluate(red) < 128


def check_phone(tab: Browser, page: Path) -> None:
    tab.resize(360, 640)
    boxes = "[...document.querySelectorAll('html, .sheet, .source pre')]"
    for view in ("summary", "findings", "allocations", "operations", "gaps", "files"):
        tab.open(page, f"#{view}")
        assert tab.evaluate(f"{boxes}.every((box) => box.scrollWidth <= box.clientWidth)"), view
    tab.open(page, "#findings")
    tab.evaluate("document.querySelectorAll('.entry')[1].click()")
    assert in_sight(tab, ".fault .marked")
    tab.open(page, tab.evaluate("location.hash"))
    assert in_sight(tab, ".fault .marked")


def check(folder: Path) -> None:
    awkward, large = folder / "awkward.html", folder / "large.html"
    tab = Browser("chromium")
    try:
        check_awkward(tab, awkward)
        check_coverage(tab, awkward)
        check_themes(tab, awkward)
        check_summary(tab, large)
        check_findings(tab, large)
        check_inventory(tab, large)
        check_phone(tab, awkward)
        expect(tab.errors, [])
        expect(set(tab.requests), {awkward.resolve().as_uri(), large.resolve().as_uri()})
    finally:
        tab.close()


if __name__ == "__main__":
    {"make": make, "check": check}[sys.argv[1]](Path(sys.argv[2]))
