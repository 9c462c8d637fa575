// Tables that can be searched, and the inventory of allocations.

const pointerKind = (site) => (site.typed ? "typed" : "raw");
const code = (text) => el("code", {}, text);
const aside = (text) => el("span.muted.small", {}, text);
const badge = (name) => el(`span.badge.${name}`, {}, spaced(name));

function placeCell(at) {
  // A long name must not push half of the line's number onto the next row.
  return [el("code", {}, pathOf(at).split("/").pop(), el("wbr", {}), lineSuffix(at)), aside(folderOf(at))];
}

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
    // A narrow screen has no row of headings, and shows each cell's label beside it.
    const row = (item) =>
      el("tr", {}, Object.entries(columns).map(([name, cell]) => el("td", { "data-label": name }, cell(item))));
    body.replaceChildren(...pageOf(items, page).map(row));
    table.hidden = !items.length;
    pages.show(page, items.length);
    scrollTo(0, 0);
  }
  const headings = Object.keys(columns).map((name) => el("th", { scope: "col" }, name));
  headings.forEach((heading, index) => (heading.style.width = `${percentWidths[index]}%`));
  const table = el("table", {}, el("thead", {}, el("tr", {}, headings)), body);
  show(0);
  return [el("h1", {}, title), filters.element, el("div.sheet", {}, table, pages.element)];
}

function allocationsView(parameters) {
  const { allocations } = report;
  const typed = countWhere(allocations, (site) => site.typed);
  const codeOr = (texts, otherwise) => (texts.length ? texts.map(code) : aside(otherwise));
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
      { name: "fate", label: "fates", of: (site) => spaced(site.fate) },
    ],
    searchText: (site) =>
      [site.variable, site.function, site.allocator, site.size, placeText(site.at), ...site.kernels].join("\n"),
    percentWidths: [15, 12, 15, 20, 18, 12, 8],
    columns: {
      Variable: (site) => [code(site.variable), aside(site.function)],
      Space: (site) => [el("span", {}, site.space), aside(site.allocator)],
      Size: (site) => [code(site.size), site.bytes === null ? null : aside(byteSize(site.bytes))],
      Allocated: (site) => placeCell(site.at),
      Kernels: (site) => codeOr(site.kernels, site.fate === "not-analysed" ? "unknown" : "none seen"),
      Released: (site) => (site.releases.length ? releases(site).map(code) : badge(site.fate)),
      Pointer: (site) => badge(pointerKind(site)),
    },
  });
}
