// Uses the status page as a reader would, and leaves what it saw in #observed.
void (async () => {
  const $ = (selector) => document.querySelector(selector);
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility()).map((e) => e.textContent.trim());
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const type = (text) => {
    $("#search").value = text;
    $("#search").dispatchEvent(new Event("input"));
    return shown("#platforms th small").map((name) => name.split(" ")[0]);
  };
  const background = () => getComputedStyle(document.body).backgroundColor;
  const state = () => [location.hash, $("dialog[open]")?.id ?? null];
  const mouse = (name, clientX, detail) =>
    $("dialog[open]")?.dispatchEvent(new MouseEvent(name, { clientX, detail, bubbles: true }));
  const next = (target, name) => new Promise((done) => target.addEventListener(name, done, { once: true }));

  const seen = { title: document.title, overflows: document.documentElement.scrollWidth > innerWidth };
  seen.loaded = [$("#search").value, ...state()];
  $("dialog[open]").close();
  type("");
  const spills = (button) => {
    const label = new Range();
    label.selectNodeContents(button);
    if (button.querySelector(".flag")) label.setEndBefore(button.querySelector(".flag"));
    return label.getBoundingClientRect().right > button.getBoundingClientRect().right;
  };
  seen.spilled = [...document.querySelectorAll("button.level")].filter(spills).map((button) => button.ariaLabel);
  press("/");
  seen.slashFocuses = document.activeElement.id;
  const searches = ["ZEPH", "nonesuch", "AGENTS.md", "subagents budget", "budg", "skills budget", "on_idle", "`shell`"];
  const phrases = ["before a tool call", "before a model call", "no snapshot", "stale"];
  seen.found = Object.fromEntries([...searches, ...phrases].map((text) => [text, type(text).join(" ")]));
  seen.totals = shown(".totals button");
  seen.note = shown("#unsearched");
  $(".totals .fresh").click();
  seen.byTotal = shown("#platforms th small");

  seen.byFact = type("`BeforeTool`");
  seen.comparedRows = shown(".comparison dt");
  press("Enter");
  seen.firstMatch = document.activeElement.ariaLabel;
  /** @type {HTMLElement} */ (document.activeElement).click();
  seen.opened = [...state(), ...shown("dialog .match > code")];
  mouse("mousedown", -1, 2);
  mouse("click", -1, 2);
  mouse("mousedown", innerWidth - 20, 1);
  mouse("click", -1, 1);
  seen.afterDoubleClickAndDrag = state();
  history.back();
  await next(window, "popstate");
  seen.afterBack = state();

  type("");
  ["ArrowUp", "ArrowUp", "ArrowRight"].forEach(press);
  seen.afterArrows = document.activeElement.ariaLabel;
  const first = background();
  $("#theme").click();
  seen.backgrounds = [first, background()].sort().reverse();
  seen.themeIsStored = localStorage.getItem("platspec-theme") === document.documentElement.style.colorScheme;

  document.body.append(Object.assign(document.createElement("pre"), { id: "observed", textContent: JSON.stringify(seen) }));
})();
