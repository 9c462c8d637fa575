// The opening view: how many findings, where, and how much was analysed.

const CHART_ROWS = 8;
const LEVELS = ["error", "warning"];

function card(href, kind, title, figure, caption) {
  const text = [el("span", {}, title), el("strong", {}, figure), el("span.muted.small", {}, caption)];
  return el(`a.panel.card.${kind}`, { href }, text);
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

function coveragePanel() {
  const parts = ["full", "partial", "failed"].map((status) => [
    status,
    countWhere(report.files, (file) => file.status === status),
  ]);
  const { counts, baseline } = report;
  const incomplete = report.files.length - parts[0][1];
  const warning = `Faults may have been missed in ${counted(incomplete, "file")}. `;
  const accepted = baseline?.gaps ? [`${counted(baseline.gaps, "gap")} accepted by the baseline`] : [];
  const remarks = [...hiddenFindings(), ...accepted, ...report.remarks];
  return el(
    "section.panel",
    {},
    el("h2", {}, "How much was analysed"),
    el("h3", {}, counted(totalOf(counts), "GPU operation")),
    totalOf(counts) ? countsTrack(counts) : null,
    legend(STATES.map((state) => [state, countText(counts, state)])),
    el("h3", {}, counted(report.files.length, "file")),
    track(parts, report.files.length),
    legend(parts.map(([status, count]) => [status, `${number(count)} ${status}`])),
    incomplete
      ? el("p", {}, warning, el("a", { href: address(report.gaps.length ? "gaps" : "files") }, "See where, and why."))
      : el("p", {}, "Every file was analysed in full."),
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
    return card(address("findings", { level }), own.length ? level : "", title, number(own.length), caption);
  };
  const share = (view, title, part, whole, noun) =>
    card(address(view), "", title, percent(part, whole), `${number(part)} of ${counted(whole, noun)}`);
  const full = countWhere(files, (file) => file.status === "full");
  const typed = countWhere(allocations, (site) => site.typed);
  const total = findings.length ? counted(findings.length, `${fresh}finding`) : `No ${fresh}findings`;
  const whole = full === files.length && !report.gaps.length && !report.baseline?.gaps;
  const scope = whole || findings.length ? counted(files.length, "file") : "what could be analysed";
  return [
    el("h1", {}, `${total} in ${scope}`),
    el(
      "div.cards",
      {},
      levelCard("error", "Errors"),
      levelCard("warning", "Warnings"),
      share("operations", "Checked", counts.checked, totalOf(counts), "GPU operation"),
      share("files", "Analysed in full", full, files.length, "file"),
      share("allocations", "Typed allocations", typed, allocations.length, "GPU allocation"),
    ),
    el(
      "div.pair",
      {},
      findingsChart("check", (finding) => shortName(finding.check)),
      findingsChart("folder", (finding) => finding.folder),
      coveragePanel(),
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
