// The inventory of allocations, and the list of files.

const pointerKind = (site) => (site.typed ? "typed" : "raw");

function byteSize(bytes) {
  const units = ["bytes", "KiB", "MiB", "GiB", "TiB"];
  let unit = 0;
  while (unit + 1 < units.length && bytes >= 1024 ** (unit + 1)) unit += 1;
  return `${Number((bytes / 1024 ** unit).toFixed(1))} ${units[unit]}`;
}

/** A table that can be searched and filtered. `columns` maps each heading to its cell's content. */
function tableView({ view, title, noun, columns, percentWidths, ...filter }) {
  const body = el("tbody", {});
  const pages = pager(noun, (page) => show(page));
  const filters = filterBar({
    ...filter,
    noun: `${noun}s`,
    onChange: () => {
      history.replaceState(null, "", address(view, filter.parameters));
      show(0);
    },
  });
  function show(page) {
    const items = filters.matching();
    const row = (item) => el("tr", {}, Object.values(columns).map((cell) => el("td", {}, cell(item))));
    body.replaceChildren(...pageOf(items, page).map(row));
    pages.show(page, items.length);
    scrollTo(0, 0);
  }
  show(0);
  const headings = Object.keys(columns).map((name) => el("th", { scope: "col" }, name));
  headings.forEach((heading, index) => (heading.style.width = `${percentWidths[index]}%`));
  const table = el("table", {}, el("thead", {}, el("tr", {}, headings)), body);
  return [el("h1", {}, title), filters.element, el("div.sheet", {}, table, pages.element)];
}

function allocationsView(parameters) {
  const { allocations } = report;
  const typed = countWhere(allocations, (site) => site.typed);
  const code = (text) => el("code", {}, text);
  const aside = (text) => el("span.muted.small", {}, text);
  const codeOr = (texts, otherwise) => (texts.length ? texts.map(code) : aside(otherwise));
  // A long name must not push half of the line's number onto the next row.
  const place = (at) => el("code", {}, pathOf(at).split("/").pop(), el("wbr", {}), `:${at[1]}`);
  // A release is most often in the allocation's own file.
  const releases = (site) => site.releases.map((at) => (at[0] === site.at[0] ? `line ${at[1]}` : shortPlace(at)));
  return tableView({
    view: "allocations",
    title: `${counted(allocations.length, "GPU allocation")}, ${number(typed)} typed`,
    noun: "allocation",
    items: allocations,
    parameters,
    facets: [
      { name: "space", label: "spaces", of: (site) => site.space },
      { name: "pointer", label: "pointers", of: pointerKind },
    ],
    searchText: (site) =>
      [site.variable, site.function, site.allocator, site.size, placeText(site.at), ...site.kernels].join("\n"),
    percentWidths: [15, 12, 15, 22, 20, 9, 7],
    columns: {
      Variable: (site) => [code(site.variable), aside(site.function)],
      Space: (site) => [el("span", {}, site.space), aside(site.allocator)],
      Size: (site) => [code(site.size), site.bytes === null ? null : aside(byteSize(site.bytes))],
      Allocated: (site) => [place(site.at), aside(folderOf(site.at))],
      Kernels: (site) => codeOr(site.kernels, "none seen"),
      Released: (site) => codeOr(releases(site), "not seen"),
      Pointer: (site) => el(`span.badge.${pointerKind(site)}`, {}, pointerKind(site)),
    },
  });
}

function filesView(parameters) {
  const order = { failed: 0, partial: 1, full: 2 };
  const path = (file) => report.sources[file.source].path;
  const findings = groupBy(report.findings, (finding) => finding.at[0]);
  const findingsLink = (file) =>
    findings.has(file.source)
      ? el("a", { href: address("findings", { q: `${path(file)}:` }) }, number(findings.get(file.source).length))
      : el("span.muted", {}, file.status === "failed" ? "unknown" : "0");
  const full = countWhere(report.files, (file) => file.status === "full");
  return tableView({
    view: "files",
    title: `${counted(report.files.length, "file")}, ${number(full)} analysed in full`,
    noun: "file",
    items: [...report.files].sort((a, b) => order[a.status] - order[b.status]),
    parameters,
    facets: [{ name: "status", label: "statuses", of: (file) => file.status }],
    searchText: (file) => [path(file), ...file.reasons].join("\n"),
    percentWidths: [45, 9, 9, 37],
    columns: {
      File: (file) => el("code", {}, path(file)),
      Analysed: (file) => el(`span.badge.${file.status}`, {}, file.status),
      Findings: findingsLink,
      Reasons: (file) => file.reasons.map((reason) => el("span", {}, reason)),
    },
  });
}
