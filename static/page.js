// Puts what the server sent on screen, and keeps the focus, the folds and what was being typed.
import { rest } from "./pace.js";

// The page as the server sent it. Compare with this: a browser may translate the one on screen.
export let served = document.cloneNode(true);
// The boxes that have been typed in since their form was last sent.
export const unsent = new WeakSet();
addEventListener("input", (event) => unsent.add(event.target));

const markup = (parent, selector) => [...parent.querySelectorAll(selector)].map((tag) => tag.outerHTML).join();
export const differs = (page, selector) => markup(page, selector) !== markup(served, selector);

// A page that needs other styles or scripts must be loaded by the browser instead.
export const needsLoading = ({ page, address }) => address && differs(page, "link, script");

export function show({ page, address }, { answersAForm = false } = {}) {
  if (address) showAddress(address, answersAForm);
  const focused = document.activeElement;
  const news = ["#news", "#review", "#odds thead th:first-child"].filter((part) => differs(page, part));
  const isSteady = page.querySelector(".steady") && served.querySelector(".steady");

  const main = copyOf(page.querySelector("main"));
  if (page.getElementById("transcript") && !differs(page, "#transcript")) stopDealing(main);
  document.querySelector("main").replaceWith(main);
  if (differs(page, "header")) document.querySelector("header").replaceWith(copyOf(page.querySelector("header")));
  document.title = page.title;
  document.body.className = page.body.className;
  served = page;
  dispatchEvent(new Event("pageswapped"));

  const target = placeFocus(focused);
  if (target?.matches("[tabindex='-1']")) {
    if (!isSteady) scrollTo(0, 0);
    else if (answersAForm) target.scrollIntoView({ block: "nearest" });
  }
  showProblem();
  announce(news.map((part) => document.querySelector(part)).filter((part) => part && !target?.contains(part)));
}

// Replaces only the parts that have changed, on a page that polls itself.
export function showLiveParts(page) {
  const focused = document.activeElement;
  for (const old of served.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(old.id);
    const shown = document.getElementById(old.id);
    // Swapping a button while it is being pressed would lose the click.
    if (!fresh || fresh.isEqualNode(old) || shown.matches(":active")) continue;
    if (!markup(fresh, "button").startsWith(markup(old, "button"))) rest();
    shown.replaceWith(copyOf(fresh));
    old.replaceWith(fresh);
  }
  if (!focused.isConnected) placeFocus(focused);
}

function copyOf(part) {
  const copy = document.importNode(part, true);
  for (const box of copy.querySelectorAll("input[type=text]")) {
    const old = document.getElementById(box.id);
    if (!unsent.has(old)) continue;
    box.value = old.value;
    box.setSelectionRange(old.selectionStart, old.selectionEnd);
    unsent.add(box);
  }
  for (const fold of copy.querySelectorAll("details[id]")) {
    fold.open = document.getElementById(fold.id)?.open ?? fold.open;
  }
  return copy;
}

// Cards that were already on the table are not dealt a second time.
function stopDealing(main) {
  main.querySelectorAll(".new").forEach((card) => card.classList.remove("new"));
  main.querySelector(".game")?.removeAttribute("data-draws");
}

// The focus stays where it was, or else goes to the news. A problem takes it, but not from a box.
function placeFocus(before) {
  const same = document.getElementById(before.id);
  const problem = document.querySelector("[autofocus]:is([aria-invalid], .error, #notice)");
  const news = document.querySelector("[autofocus]") ?? document.getElementById("news");
  const target = same?.matches("input") ? same : (problem ?? same ?? news);
  const [x, y] = [scrollX, scrollY];
  target?.focus();
  scrollTo(x, y); // Android ignores the option preventScroll.
  if (target?.matches("[aria-invalid]") && !unsent.has(target)) target.select();
  return target;
}

function showProblem() {
  document.querySelector("#notice, [aria-invalid]")?.scrollIntoView({ block: "nearest" });
}

function announce(parts) {
  document.getElementById("spoken").textContent = parts.map((part) => part.textContent).join(" ");
}

// Only another path earns an entry in the history, so a whole drill is one step of Back.
export const isElsewhere = (url) => new URL(url, location.href).pathname !== location.pathname;

// Whether the page on screen is the one for the address, whatever its fragment.
let shownAt;
export const isShown = () => shownAt === location.pathname + location.search;

// A notice is said once, so it leaves the address.
function showAddress(url, isNewEntry) {
  const address = new URL(url, location.href);
  if (address.searchParams.has("notice")) address.searchParams.delete("notice");
  history[isNewEntry && isElsewhere(address) ? "pushState" : "replaceState"](null, "", address);
  shownAt = address.pathname + address.search;
}

// This also makes a page that answered a form an ordinary entry of the history.
showAddress(location.href, false);
// Selecting takes the focus without scrolling, and the browser then skips its own autofocus.
document.querySelector("[autofocus][aria-invalid]")?.select();
showProblem();
