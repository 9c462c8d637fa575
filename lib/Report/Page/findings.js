// The list of findings, and one finding: its faulty line, then the trace that leads there.

function sourceExcerpt(place) {
  const [source, line, start, end, context] = place;
  const rows = [];
  for (let row = line - context; row <= line + context; row += 1) {
    const text = report.sources[source].lines[row];
    if (text === undefined) continue;
    const marked = row === line;
    const parts = marked
      ? [text.slice(0, start), el("mark", {}, text.slice(start, end)), text.slice(end)]
      : [text];
    rows.push(el(`span.line.${marked ? "marked" : ""}`, { "data-number": row }, el("span", {}, parts)));
  }
  const heading = el("p.muted", {}, el("code", {}, placeText(place)));
  return el("div.source", {}, heading, rows.length ? el("pre", {}, rows) : null);
}

/** As much Markdown as the checks' pages use. Links become plain text. */
function manualPage(markdown) {
  const inline = (text) =>
    withCode(text.replace(/\[([^\]]+)\]\([^)\s]+\)/g, "$1").replace(/\*\*/g, ""), /`([^`]+)`/);
  const block = (text) => {
    if (text.startsWith("# ") || text.startsWith("<!--")) return null;
    if (text.startsWith("#")) return el("h3", {}, text.replace(/^#+ /, ""));
    if (text.startsWith("|")) {
      const [head, , ...body] = text.split("\n").map((row) => row.split("|").slice(1, -1));
      const row = (tag, cells) => el("tr", {}, cells.map((cell) => el(tag, {}, el("span", {}, inline(cell)))));
      return el("table", {}, row("th", head), body.map((cells) => row("td", cells)));
    }
    if (!text.startsWith("- ")) return el("p", {}, inline(text));
    return el("ul.remarks", {}, text.split(/^- /m).slice(1).map((item) => el("li", {}, inline(item))));
  };
  const blocks = (text) => text.split(/\n\n+/).map((part) => part.trim()).filter(Boolean).map(block);
  const pieces = markdown.split(/^```.*\n?/m);
  return el("div.manual", {}, pieces.flatMap((text, index) => (index % 2 ? el("pre", {}, text) : blocks(text))));
}

function findingDetail(finding) {
  const change = ({ at, from, to }) => {
    const where = at[0] === finding.at[0] ? `on line ${at[1]}` : `at ${placeText(at)}`;
    return ["replace ", el("code", {}, from), " with ", el("code", {}, to), ` ${where}. `];
  };
  const edit = (kind, title, each, remark) =>
    el(`p.${kind}`, {}, el("strong", {}, title), change(each), el("span.muted", {}, el("code", {}, "memspace audit --fix"), remark));
  const fixes = finding.fixes.map((each) => edit("fix", "Fix: ", each, " applies it."));
  const suggestions = finding.suggestions.map((each) =>
    edit("suggestion", "Suggestion: ", each, ` does not apply it: ${finding.whyNotFixed}.`),
  );
  const check = report.checks.find(({ name }) => name === finding.check);
  const steps = finding.notes.map(({ message, at }) => el("li.note", {}, el("p", {}, withCode(message)), sourceExcerpt(at)));
  const trace = steps.length ? [el("h3", {}, "Trace"), el("ol.steps", { "aria-label": "Trace" }, steps)] : [];
  const about = check && el("details", {}, el("summary", {}, `About ${check.name}`), manualPage(check.page));
  return [
    el(
      "div.row",
      {},
      el(`span.badge.${finding.level}`, {}, finding.level),
      el("span.grow.muted", {}, finding.check, finding.function ? [" in ", el("code", {}, finding.function)] : null),
      el("a.small", { href: address("findings", { id: finding.id }), "aria-label": "Link to this finding" }, "Link"),
    ),
    el("h2", {}, withCode(finding.message)),
    el(`div.fault.${finding.level}`, {}, sourceExcerpt(finding.at)),
    ...fixes,
    ...suggestions,
    ...trace,
    about ?? "",
  ];
}

function findingEntry(finding, href, click) {
  return el(
    `a.entry.${finding.level}`,
    { href, click, tabindex: -1, title: `${finding.level} at ${placeText(finding.at)}` },
    el("span", {}, el("strong", {}, shortPlace(finding.at)), " ", el("span.muted.small", {}, folderOf(finding.at))),
    el("span.badge", { "aria-label": `${finding.level} ${finding.check}` }, shortName(finding.check)),
    el("span.muted.small", {}, withCode(finding.message)),
  );
}

function findingsView(parameters) {
  const list = el("ul.entries", { "aria-label": "Findings" });
  const detail = el("section.panel.detail", { "aria-label": "Selected finding" });
  const pages = pager("finding", (page) => select(page * PAGE_SIZE));
  const filters = filterBar({
    items: report.findings,
    noun: "findings",
    facets: [
      { name: "level", label: "levels", of: (finding) => finding.level },
      { name: "check", label: "checks", of: (finding) => shortName(finding.check) },
      { name: "folder", label: "folders", of: (finding) => finding.folder },
    ],
    searchText: ({ at, check, message, notes, function: name }) =>
      [placeText(at), check, message, name, report.sources[at[0]].lines[at[1]]]
        .concat(notes.map((note) => `${placeText(note.at)} ${note.message}`))
        .join("\n"),
    parameters,
    onChange: () => {
      shown = filters.matching();
      listedPage = -1;
      select(0);
    },
  });
  let shown = filters.matching();
  let selected = 0;
  let listedPage = -1;

  function listPage(page) {
    const entries = pageOf(shown, page).map((finding, offset) => {
      const click = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        select(page * PAGE_SIZE + offset);
        revealFault();
      };
      return el("li", {}, findingEntry(finding, address("findings", { id: finding.id }), click));
    });
    list.replaceChildren(...(entries.length ? entries : [el("li.empty", {}, "No findings.")]));
    pages.show(page, shown.length);
    listedPage = page;
  }

  /** Only the selected entry is a tab stop; the arrow keys reach the others. */
  function select(index) {
    selected = Math.max(0, Math.min(index, shown.length - 1));
    const page = Math.floor(selected / PAGE_SIZE);
    if (page !== listedPage) listPage(page);
    const entries = [...list.querySelectorAll(".entry")];
    entries.forEach((entry, offset) => {
      const current = offset === selected % PAGE_SIZE;
      entry.tabIndex = current ? 0 : -1;
      entry.ariaCurrent = current ? "true" : null;
    });
    const finding = shown[selected];
    detail.replaceChildren(...(finding ? findingDetail(finding) : [el("p.empty", {}, "Nothing to show.")]));
    history.replaceState(null, "", address("findings", { ...parameters, id: finding?.id }));
    const entry = entries[selected % PAGE_SIZE];
    // The list is not in the document yet when the view opens.
    queueMicrotask(() => entry?.scrollIntoView({ block: "nearest" }));
    return entry;
  }

  /** On a narrow screen the finding lies below the list, perhaps out of sight. */
  function revealFault() {
    queueMicrotask(() => detail.querySelector(".fault")?.scrollIntoView({ block: "nearest" }));
  }

  function onKey(event) {
    const inList = list.contains(event.target);
    const listKeys = { ArrowDown: 1, ArrowUp: -1, Home: -Infinity, End: Infinity };
    const step = { j: 1, k: -1, ...(inList ? listKeys : {}) }[event.key];
    if (!step) return;
    event.preventDefault();
    select(selected + step)?.focus();
  }

  const linked = shown.findIndex((finding) => finding.id === parameters.id);
  select(linked);
  if (linked >= 0) revealFault();
  const missing = parameters.id && linked < 0;
  return {
    onKey,
    elements: [
      filters.element,
      missing ? el("p.panel", { role: "alert" }, "The linked finding is not in this report.") : "",
      el("div.split", {}, el("div.sheet", {}, list, pages.element), detail),
    ],
  };
}
