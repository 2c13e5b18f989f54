// Uses the status page as a reader would, and leaves what it saw in #observed.
{
  const $ = (selector) => document.querySelector(selector);
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility()).map((e) => e.textContent);
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const type = (text) => {
    $("#search").value = text;
    $("#search").dispatchEvent(new Event("input"));
    return shown("#platforms th small");
  };
  const background = () => getComputedStyle(document.body).backgroundColor;

  const seen = { title: document.title, overflows: document.documentElement.scrollWidth > innerWidth };
  press("/");
  seen.slashFocuses = document.activeElement.id;
  seen.byName = type("ZEPH");
  seen.byNothing = type("nonesuch");
  seen.byFact = type("BeforeTool");
  seen.comparedRows = shown(".comparison th code");
  press("Enter");
  seen.firstMatch = document.activeElement.ariaLabel;
  /** @type {HTMLElement} */ (document.activeElement).click();
  [seen.opened] = shown("dialog h2");
  $("dialog[open] form button").click();
  type("");
  ["ArrowUp", "ArrowUp", "ArrowRight"].forEach(press);
  seen.afterArrows = document.activeElement.ariaLabel;
  const first = background();
  $("#theme").click();
  seen.backgrounds = [first, background()].sort().reverse();

  document.body.append(Object.assign(document.createElement("pre"), { id: "observed", textContent: JSON.stringify(seen) }));
}
