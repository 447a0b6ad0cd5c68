// Sends a form by fetch, one at a time, and swaps in the page that answers it. So no move can
// overtake another, and a lost connection leaves the table on screen. Forms work without this file.
const PATIENCE = 10000;
// A finger may still be on its way to the last page's button when the next page arrives.
const REST = 350;
const root = document.documentElement;
const isBusy = () => root.classList.contains("busy");
let restTimer;

async function fetchText(url, options) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE);
  try {
    const response = await fetch(url, { ...options, signal: stop.signal });
    return { response, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

async function fetchPage(url, options) {
  const { response, text } = await fetchText(url, options);
  const page = parse(text);
  const isOurs = page.getElementById("spoken"); // A proxy or a Wi-Fi login may answer instead.
  if (!isOurs || response.status >= 500) throw { reason: page.getElementById("problem")?.textContent };
  return { response, page };
}

// Shows the page that an address or a form leads to, or else says what was not done.
async function visit(url, { form, button } = {}) {
  if (isBusy()) return;
  const sent = form && new URLSearchParams(new FormData(form));
  if (button?.name) sent.append(button.name, button.value);
  const box = form?.querySelector("input[type=text]:focus");
  box?.select(); // What is typed next then replaces the answer that was sent.
  root.classList.add("busy");
  try {
    const { response, page } = await fetchPage(url, form && { method: "POST", body: sent });
    if (needsLoading(response, page)) return location.assign(response.url);
    rest();
    show(response, page, { form, sent, focusId: new URL(url, location.href).hash.slice(1) });
  } catch (problem) {
    const label = (button ?? form?.querySelector("button"))?.textContent;
    const undone = label ? `“${label}” was not sent, or its reply was lost` : "this page is not up to date";
    say(problem.reason ?? `The server cannot be reached, so ${undone}. Try again.`);
  }
  root.classList.remove("busy");
}

function needsLoading(response, page) {
  return response.ok && markup(page, "link, script") !== markup(document, "link, script");
}

function markup(parent, selector) {
  return [...parent.querySelectorAll(selector)].map((tag) => tag.outerHTML).join();
}

// A notice is said once, so it leaves the address.
function showAddress(url, isNewEntry) {
  const address = new URL(url);
  if (address.searchParams.has("why")) ["why", "undone"].forEach((key) => address.searchParams.delete(key));
  const moved = address.pathname + address.search !== location.pathname + location.search;
  history[isNewEntry && moved ? "pushState" : "replaceState"](null, "", address);
}

function show(response, page, { form, sent, focusId }) {
  if (response.redirected || !form) showAddress(response.url, Boolean(form));
  const pressed = form && document.activeElement.id;
  keepWhatWasTouched(page, form, sent);
  const staysPut = page.getElementById(focusId) || [page, document].every((each) => each.querySelector(".steady"));
  document.title = page.title;
  document.body.className = page.body.className;
  for (const part of ["header", "main"]) document.querySelector(part).replaceWith(page.querySelector(part));
  if (!staysPut) scrollTo(0, 0);
  dispatchEvent(new Event("pageswapped"));

  const news = document.querySelector("[autofocus]");
  const target = document.getElementById(focusId) ?? news ?? document.getElementById(pressed);
  focusOn(target);
  if (news && news !== target) document.getElementById("spoken").textContent = news.textContent;
  document.getElementById("notice")?.scrollIntoView({ block: "nearest" });
}

function rest(...otherStates) {
  root.classList.add("resting", ...otherStates);
  clearTimeout(restTimer);
  restTimer = setTimeout(() => root.classList.remove("resting", ...otherStates), REST);
}

function keepWhatWasTouched(page, form, sent) {
  for (const box of document.querySelectorAll("input[type=text]")) {
    const untouched = box.form === form ? sent.get(box.name) : box.defaultValue;
    const successor = page.getElementById(box.id);
    if (successor && box.value !== untouched) successor.value = box.value;
  }
  unfoldOnWideScreens(page);
  for (const fold of document.querySelectorAll("details[id]")) {
    page.getElementById(fold.id)?.toggleAttribute("open", fold.open);
  }
  // Cards that were already on the table are not dealt a second time.
  const played = (each) => each.getElementById("transcript")?.textContent;
  if (played(page) && played(page) === played(document)) {
    page.querySelectorAll(".new").forEach((card) => card.classList.remove("new"));
    page.querySelector(".felt")?.removeAttribute("data-draws");
  }
}

function unfoldOnWideScreens(page) {
  if (!matchMedia("(min-width: 56rem)").matches) return;
  page.querySelectorAll(".wide-open").forEach((fold) => (fold.open = true));
}

function focusOn(target) {
  const failed = target?.matches("[aria-invalid]");
  target?.focus({ preventScroll: !failed });
  if (failed && target.value === target.defaultValue) target.select();
}

function say(text) {
  const notice = Object.assign(document.createElement("p"), { id: "notice", className: "warning" });
  notice.setAttribute("role", "alert");
  notice.textContent = text;
  document.getElementById("notices").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}

// Safari before 15.4 does not tell which button sent a form.
let lastButton;
addEventListener("click", (event) => {
  lastButton = event.target.closest("button");
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(link.href);
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  const button = event.submitter ?? (lastButton?.form === form ? lastButton : null);
  visit(button?.hasAttribute("formaction") ? button.formAction : form.action, { form, button });
});

// Back must show the present state, although WebKit restores a page in spite of no-store.
function catchUp() {
  root.classList.remove("busy");
  visit(location.href);
}
addEventListener("popstate", catchUp);
addEventListener("pageshow", (event) => event.persisted && catchUp());

// This also makes a page that answered a form an ordinary entry of the history.
showAddress(location.href, false);
unfoldOnWideScreens(document);
focusOn(document.querySelector("[autofocus][aria-invalid]"));
