// The opening view: how many findings, where, and how much was analysed.

const CHART_ROWS = 8;
const LEVELS = ["error", "warning"];
const STATUSES = ["full", "partial", "failed"];

function card(href, kind, title, figure, ...captions) {
  return el(`a.panel.card.${kind}`, { href }, el("span", {}, title), el("strong", {}, figure), captions);
}

/** A bar whose parts are [class, count] pairs, drawn against `scale`. */
function track(parts, scale) {
  const shown = parts.filter(([, count]) => count > 0);
  const pieces = shown.map(([kind, count]) => {
    const piece = el(`span.${kind}`, {});
    piece.style.width = `${(100 * count) / scale}%`;
    return piece;
  });
  const label = shown.map(([kind, count]) => `${number(count)} ${spaced(kind)}`).join(", ");
  return el("span.track", { role: "img", "aria-label": label, title: label }, pieces);
}

const totalOf = (counts) => STATES.reduce((sum, state) => sum + counts[state], 0);
const countText = (counts, state) => `${number(counts[state])} ${spaced(state)}`;
const countsText = (counts) => STATES.map((state) => countText(counts, state)).join(", ");
const countsTrack = (counts) => track(STATES.map((state) => [state, counts[state]]), totalOf(counts));

function legend(items) {
  return el("p.row.legend", {}, items.map(([kind, text]) => el(`span.${kind}`, {}, text)));
}

/** One bar for each group, largest first, divided into `kinds`. Each links to its items. */
function barChart({ title, groups, kinds, kindOf, link, emptyText }) {
  const sorted = [...groups].sort((a, b) => b[1].length - a[1].length || (a[0] < b[0] ? -1 : 1));
  const rows = sorted.map(([label, items]) => {
    const parts = kinds.map((kind) => [kind, countWhere(items, (item) => kindOf(item) === kind)]);
    const cells = [
      el("span.label", { title: label }, label),
      track(parts, sorted[0][1].length),
      el("span.count", {}, number(items.length)),
    ];
    return el("li", {}, el("a", { href: link(label) }, cells));
  });
  const rest = rows.length > CHART_ROWS + 2 ? rows.splice(CHART_ROWS) : [];
  const more = el("details", {}, el("summary", {}, `${number(rest.length)} more`), el("ul.chart", {}, rest));
  return el(
    "section.panel",
    {},
    el("div.row", {}, el("h2.grow", {}, title), legend(kinds.map((kind) => [kind, kind]))),
    rows.length ? el("ul.chart", {}, rows) : el("p.empty", {}, emptyText),
    rest.length ? more : null,
  );
}

function findingsChart(facet, keyOf) {
  return barChart({
    title: `Findings by ${facet}`,
    groups: groupBy(report.findings, keyOf),
    kinds: LEVELS,
    kindOf: (finding) => finding.level,
    link: (label) => address("findings", { [facet]: label }),
    emptyText: "No findings.",
  });
}

function hiddenFindings() {
  return [
    [report.baseline?.accepted, "accepted by the baseline, and not shown"],
    [report.baseline?.fixed, "fixed since the baseline"],
    [report.suppressed, "suppressed by NOLINT comments"],
    [report.filtered, "hidden by the header filter"],
    [report.excluded, "in excluded paths"],
  ]
    .filter(([count]) => count)
    .map(([count, why]) => `${counted(count, "finding")} ${why}`);
}

/** The share of the first of `parts`, which are [class, count] pairs. */
function coverageCard(view, title, parts) {
  const whole = parts.reduce((sum, [, count]) => sum + count, 0);
  const key = legend(parts.map(([kind, count]) => [kind, `${number(count)} ${spaced(kind)}`]));
  return card(address(view), "coverage", title, percent(parts[0][1], whole), whole ? track(parts, whole) : null, key);
}

/** Says in words where a fault could hide. */
function blindSpots() {
  const { counts, baseline, files, gaps } = report;
  const incomplete = countWhere(files, (file) => file.status !== "full");
  const spot = (text, href, link) => el("p", {}, text, " ", el("a", { href }, link));
  const spots = [
    incomplete &&
      spot(
        `Faults may have been missed in ${counted(incomplete, "file")} that could not be analysed in full.`,
        address(gaps.length ? "gaps" : "files"),
        "See where, and why.",
      ),
    counts.unresolved &&
      spot(
        `A fault could go unreported in ${counted(counts.unresolved, "unresolved operation")}, whose pointers are not all known.`,
        address("operations", { state: "unresolved" }),
        "See which.",
      ),
  ].filter(Boolean);
  const complete = totalOf(counts) ? "Every GPU operation was checked." : "No GPU operation was seen.";
  const accepted = baseline?.gaps ? [`${counted(baseline.gaps, "gap")} accepted by the baseline`] : [];
  const remarks = [...hiddenFindings(), ...accepted, ...report.remarks];
  return el(
    "section.panel.blind-spots",
    { "aria-label": "What was not seen" },
    spots.length || counts["not-analysed"] ? spots : el("p", {}, complete),
    remarks.length ? el("ul.remarks.small", {}, remarks.map((text) => el("li", {}, text))) : null,
    el(
      "details.small",
      {},
      el("summary", {}, `${counted(report.checks.length, "check")} ran`),
      el("p.muted", {}, report.checks.map((check) => shortName(check.name)).join(", ")),
    ),
  );
}

function summaryView() {
  const { findings, files, allocations, counts } = report;
  const fresh = report.baseline ? "new " : "";
  const levelCard = (level, title) => {
    const own = findings.filter((finding) => finding.level === level);
    const fixable = countWhere(own, (finding) => finding.fixes.length);
    const where = `in ${counted(groupBy(own, (finding) => finding.at[0]).size, "file")}`;
    const caption = own.length ? where + (fixable ? `, ${number(fixable)} with a fix` : "") : "none";
    return card(address("findings", { level }), own.length ? level : "", title, number(own.length), aside(caption));
  };
  const filesThatAre = (status) => countWhere(files, (file) => file.status === status);
  const total = findings.length ? counted(findings.length, `${fresh}finding`) : `No ${fresh}findings`;
  const whole = filesThatAre("full") === files.length && !report.gaps.length && !report.baseline?.gaps;
  const scope = whole || findings.length ? counted(files.length, "file") : "what could be analysed";
  return [
    el("h1", {}, `${total} in ${scope}`),
    el(
      "div.cards",
      {},
      levelCard("error", "Errors"),
      levelCard("warning", "Warnings"),
      coverageCard("operations", "GPU operations checked", STATES.map((state) => [state, counts[state]])),
      coverageCard("files", "Files analysed in full", STATUSES.map((status) => [status, filesThatAre(status)])),
    ),
    blindSpots(),
    el(
      "div.charts",
      {},
      findingsChart("check", (finding) => shortName(finding.check)),
      findingsChart("folder", (finding) => finding.folder),
      barChart({
        title: "Allocations by space",
        groups: groupBy(allocations, (site) => site.space),
        kinds: ["typed", "raw"],
        kindOf: pointerKind,
        link: (space) => address("allocations", { space }),
        emptyText: "No GPU allocations.",
      }),
    ),
  ];
}
