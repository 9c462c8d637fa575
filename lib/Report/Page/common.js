"use strict";
// What all views share. Text reaches the page only through text nodes, never as markup.

const report = JSON.parse(document.getElementById("data").textContent);
const PAGE_SIZE = 100;
const STATES = ["checked", "unresolved", "not-analysed"];

/** el("a.card.panel", {href}, ...children). Null attributes and children are left out. */
function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null) element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child !== null) element.append(child);
  return element;
}

const number = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const shortName = (check) => check.replace(/^memspace-/, "");
const pathOf = (place) => report.sources[place[0]].path;
/** Line zero stands for the whole file. */
const lineSuffix = (place) => (place[1] ? `:${place[1]}` : "");
const placeText = (place) => pathOf(place) + lineSuffix(place);
const shortPlace = (place) => placeText(place).split("/").pop();
const folderOf = (place) => pathOf(place).split("/").slice(0, -1).join("/");
const spaced = (name) => name.replaceAll("-", " ");
const countWhere = (items, test) => items.filter(test).length;
/** Rounds down, so that only all is 100%. */
const percent = (part, whole) => (whole ? `${Math.floor((100 * part) / whole)}%` : "–");

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** Shows what stands between two marks as code. */
function withCode(text, pattern = /(?<!\w)'([^']+)'/) {
  return text.split(pattern).map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

// The address holds the view, its filters and the selection, so that any state can be linked to.

function address(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return `#${view}${query.toString() ? "?" : ""}${query}`;
}

function currentRoute() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * A search box and a menu for each facet, which is {name, label, of(item)}. It keeps `parameters`
 * up to date and calls `onChange`. `matching()` gives the items that pass.
 */
function filterBar({ items, noun, facets, searchText, parameters, onChange }) {
  const texts = items.map((item) => searchText(item).toLowerCase());
  const set = (name) => (event) => {
    parameters[name] = event.target.value;
    onChange();
  };
  const search = el("input", {
    type: "search",
    placeholder: `Search ${noun} (press /)`,
    "aria-label": `Search ${noun}`,
    value: parameters.q ?? "",
    input: set("q"),
  });
  const menus = facets.map(({ name, label, of }) => {
    const groups = groupBy(items, of);
    if (parameters[name] && !groups.has(parameters[name])) groups.set(parameters[name], []);
    const options = [...groups.keys()]
      .sort()
      .map((value) => el("option", { value }, `${value} (${number(groups.get(value).length)})`));
    const all = el("option", { value: "" }, `All ${label}`);
    const menu = el("select", { name, "aria-label": `Filter ${label}`, change: set(name) }, all, options);
    menu.value = parameters[name] ?? "";
    return menu;
  });
  const matching = () => {
    const words = (parameters.q ?? "").toLowerCase().split(/\s+/);
    return items.filter(
      (item, index) =>
        facets.every(({ name, of }) => !parameters[name] || of(item) === parameters[name]) &&
        words.every((word) => texts[index].includes(word)),
    );
  };
  return { element: el("div.row.toolbar", { role: "search" }, search, menus), matching };
}

/** Long lists are shown a page at a time. `show` updates it, and `onTurn` gets the wanted page. */
function pager(noun, onTurn) {
  const status = el("span.grow.muted.small", { role: "status" });
  let current = 0;
  const button = (label, step) => {
    const turn = () => self.getAttribute("aria-disabled") === "true" || onTurn(current + step);
    const self = el("button", { type: "button", click: turn }, label);
    return self;
  };
  const previous = button("Previous", -1);
  const next = button("Next", 1);
  const show = (page, total) => {
    current = page;
    const last = Math.min(total, (page + 1) * PAGE_SIZE);
    const range = total > PAGE_SIZE ? `${number(page * PAGE_SIZE + 1)}–${number(last)} of ` : "";
    status.textContent = range + counted(total, noun);
    previous.hidden = next.hidden = total <= PAGE_SIZE;
    previous.setAttribute("aria-disabled", page === 0);
    next.setAttribute("aria-disabled", last === total);
  };
  return { element: el("div.row.pager", {}, status, previous, next), show };
}

const pageOf = (items, page) => items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);

/** Gives each finding a folder, cut at the greatest depth that still makes a readable chart. */
function assignFolders(findings) {
  const parts = findings.map((finding) => pathOf(finding.at).split("/").slice(0, -1));
  const cut = (depth) => parts.map((path) => path.slice(0, depth).join("/") || ".");
  const deepest = parts.reduce((most, path) => Math.max(most, path.length), 0);
  let depth = 1;
  while (depth < deepest && (new Set(cut(depth)).size < 3 || new Set(cut(depth + 1)).size <= 12)) {
    depth += 1;
  }
  cut(depth).forEach((folder, index) => (findings[index].folder = folder));
}
