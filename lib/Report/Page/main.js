// Shows the view that the address names, and handles the theme and the keyboard.

const VIEWS = new Map([
  ["summary", { title: "Summary", build: summaryView }],
  ["findings", { title: "Findings", build: findingsView, items: report.findings }],
  ["allocations", { title: "Allocations", build: allocationsView, items: report.allocations }],
  ["operations", { title: "Operations", build: operationsView, items: report.operations }],
  ["gaps", { title: "Gaps", build: gapsView, items: report.gaps }],
  ["files", { title: "Files", build: filesView, items: report.files }],
]);

let onViewKey;

function showRoute() {
  const { view, parameters } = currentRoute();
  const name = VIEWS.has(view) ? view : "summary";
  const built = VIEWS.get(name).build(parameters);
  onViewKey = built.onKey;
  document.querySelector("main").replaceChildren(...(built.elements ?? built));
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.hash === address(name) ? "page" : null;
  }
  document.title = `${VIEWS.get(name).title} · ${report.project} · memspace audit`;
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  document.getElementById("theme").textContent = dark ? "Light theme" : "Dark theme";
}

function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) {
    if (event.key === "Enter" && event.target.matches("input")) {
      event.preventDefault();
      document.querySelector(".entry[aria-current]")?.focus();
    }
  } else if (event.key === "/") {
    event.preventDefault();
    if (!document.querySelector("input")) {
      history.pushState(null, "", address("findings"));
      showRoute();
    }
    document.querySelector("input").select();
  } else {
    onViewKey?.(event);
  }
}

function start() {
  report.findings.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  assignFolders(report.findings);

  document.getElementById("project").textContent = report.project;
  document.querySelector("footer").textContent =
    `memspace ${report.version} · Keys: / searches, j and k step through the findings`;
  for (const [name, { title, items }] of VIEWS) {
    const count = items ? el("span.badge", {}, number(items.length)) : null;
    document.querySelector("nav").append(el("a", { href: address(name) }, title, count));
  }

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  setTheme(prefersDark.matches);
  prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
  document.getElementById("theme").addEventListener("click", () => {
    setTheme(document.documentElement.dataset.theme !== "dark");
  });

  addEventListener("hashchange", showRoute);
  document.addEventListener("keydown", handleKey);
  showRoute();
}

start();
