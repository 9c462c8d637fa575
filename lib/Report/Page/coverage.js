// What was seen: the GPU operations, the gaps and the files.

function operationsView(parameters) {
  const { operations, counts } = report;
  return tableView({
    view: "operations",
    title: `${counted(totalOf(counts), "GPU operation")}: ${countsText(counts)}`,
    noun: "operation",
    items: [...operations].sort((a, b) => STATES.indexOf(b.state) - STATES.indexOf(a.state)),
    parameters,
    facets: [
      { name: "state", label: "states", of: (operation) => spaced(operation.state) },
      { name: "kind", label: "kinds", of: (operation) => spaced(operation.kind) },
    ],
    searchText: ({ at, callee, function: name, reason }) => [placeText(at), callee, name, reason].join("\n"),
    percentWidths: [22, 28, 12, 38],
    columns: {
      Operation: (operation) => [code(operation.callee), aside(spaced(operation.kind))],
      Place: (operation) => [...placeCell(operation.at), aside(operation.function)],
      State: (operation) => badge(operation.state),
      Reason: (operation) => el("span", {}, withCode(operation.reason)),
    },
  });
}

function gapsView(parameters) {
  const { gaps, baseline } = report;
  const accepted = baseline?.gaps ? `, and ${number(baseline.gaps)} that the baseline accepts` : "";
  return tableView({
    view: "gaps",
    title: counted(gaps.length, baseline ? "new gap" : "gap") + accepted,
    noun: "gap",
    items: gaps,
    parameters,
    facets: [{ name: "cause", label: "causes", of: (gap) => spaced(gap.cause) }],
    searchText: ({ at, callee, function: name, reason }) => [placeText(at), callee, name, reason].join("\n"),
    percentWidths: [22, 20, 14, 44],
    columns: {
      Place: (gap) => placeCell(gap.at),
      "Not analysed": (gap) =>
        gap.callee || gap.function ? [code(gap.callee || gap.function), aside(gap.callee && gap.function)] : null,
      Cause: (gap) => el("span.badge.not-analysed", {}, spaced(gap.cause)),
      "Reason and remedy": (gap) => [el("span", {}, withCode(gap.reason)), aside(gap.remedy)],
    },
  });
}

function filesView(parameters) {
  const path = (file) => report.sources[file.source].path;
  const findings = groupBy(report.findings, (finding) => finding.at[0]);
  const findingsLink = (file) =>
    findings.has(file.source)
      ? el("a", { href: address("findings", { q: `${path(file)}:` }) }, number(findings.get(file.source).length))
      : el("span.muted", {}, file.status === "failed" ? "unknown" : "0");
  const operationsLink = (file) =>
    totalOf(file.counts)
      ? [countsTrack(file.counts), el("a.small", { href: address("operations", { q: `${path(file)}:` }) }, countsText(file.counts))]
      : aside(file.status === "failed" ? "unknown" : "none");
  const full = countWhere(report.files, (file) => file.status === "full");
  return tableView({
    view: "files",
    title: `${counted(report.files.length, "file")}, ${number(full)} analysed in full`,
    noun: "file",
    items: [...report.files].sort((a, b) => STATUSES.indexOf(b.status) - STATUSES.indexOf(a.status)),
    parameters,
    facets: [{ name: "status", label: "statuses", of: (file) => file.status }],
    searchText: (file) => [path(file), ...file.reasons].join("\n"),
    percentWidths: [29, 8, 8, 25, 30],
    columns: {
      File: (file) => code(path(file)),
      Analysed: (file) => badge(file.status),
      Findings: findingsLink,
      "GPU operations": operationsLink,
      Reasons: (file) => [
        file.status === "full" && file.reasons.length ? aside("These errors stop no GPU operation:") : null,
        ...file.reasons.map((reason) => el("span", {}, reason)),
      ],
    },
  });
}
