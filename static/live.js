// Keeps a class's pages fresh by polling, with the help of forms.js and keys.js. Without this file,
// they have a Refresh link. A move's answer is news too, so a phone asks only after a quiet spell.
const PHONE_POLL = 3200;
const BOARD_POLL = 1500;
const PRIVATE_FOR = 30000;
let pollTimer;

const watchedPart = () => document.querySelector("[data-source]");
const isPhone = (watched) => "pulse" in watched.dataset;
// A form's answer, whether on its way or just arrived, is newer than what a poll brings.
const isOvertaken = (watched) => isBusy() || !watched.isConnected;

function pollLater(since = performance.now()) {
  clearTimeout(pollTimer);
  const watched = watchedPart();
  if (!watched) return;
  const due = since + (isPhone(watched) ? PHONE_POLL : BOARD_POLL);
  pollTimer = setTimeout(poll, Math.max(due - performance.now(), 200));
}

async function poll() {
  const watched = watchedPart();
  if (!watched) return;
  const askedAt = performance.now();
  const offline = document.getElementById("offline");
  try {
    const { response, text } = await fetchText(watched.dataset.source, isPhone(watched) ? { credentials: "omit" } : {});
    offline.hidden = response.status < 500;
    if (offline.hidden && !isOvertaken(watched)) {
      await (isPhone(watched) ? followPulse(watched, text) : swapLiveParts(watched, parse(text)));
    }
  } catch {
    offline.hidden = false;
  }
  pollLater(askedAt);
}

// A student's page asks only for a few words, and is replaced when they change.
function followPulse(watched, pulse) {
  if (pulse === watched.dataset.pulse) return;
  return showNews(watched, document.getElementById("refresh").href);
}

let typingUntil = 0;
addEventListener("keydown", (event) => event.key?.length === 1 && (typingUntil = performance.now() + NEXT_WORD));

// Nobody asked for this page, so it gives way to a form or a word, and takes nobody out of a box.
async function showNews(watched, url) {
  const { response, page } = await fetchPage(url);
  if (isOvertaken(watched)) return;
  if (needsLoading(response, page)) return location.assign(response.url);
  const isSameQuestion = markup(page, "form") === markup(document, "form");
  const focused = document.activeElement;
  if (isSameQuestion) return show(response, page, { focusId: focused.id });
  if (performance.now() < typingUntil) return;
  rest("busy"); // Keys must rest too.
  show(response, page, { focusId: focused.matches("input[type=text]") ? focused.id : "" });
  document.activeElement.select?.(); // What was typed for the old question is ready to be replaced.
}

// The board and the teacher's page fetch themselves, and swap the parts that changed.
function swapLiveParts(watched, page) {
  if (page.querySelector("[data-source]")?.dataset.shape !== watched.dataset.shape) {
    return showNews(watched, watched.dataset.source);
  }
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-live]")) {
    const replacement = page.getElementById(part.id);
    // Swapping a button while it is being pressed would lose the click.
    if (replacement && !part.matches(":active") && !replacement.isEqualNode(part)) {
      if (!markup(replacement, "button").startsWith(markup(part, "button"))) rest();
      part.replaceWith(replacement);
    }
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

// The private link folds itself away, so that it is not still open when the projector comes on.
function foldPrivate() {
  document.querySelector("[data-private]")?.removeAttribute("open");
}
let foldTimer;
addEventListener("toggle", (event) => {
  if (!event.target.matches("[data-private][open]")) return;
  clearTimeout(foldTimer);
  foldTimer = setTimeout(foldPrivate, PRIVATE_FOR);
}, true);

addEventListener("pageswapped", () => pollLater());
addEventListener("online", poll);
document.addEventListener("visibilitychange", () => (document.hidden ? foldPrivate() : poll()));
root.classList.add("live");
pollLater();
