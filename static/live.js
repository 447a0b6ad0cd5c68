// Keeps a class's pages fresh by polling. Without this file, they have a Refresh link.
// A move's answer is news too, so a phone asks only after a quiet spell.
import { isBusy, rest } from "./pace.js";
import { differs, needsLoading, served, show, showLiveParts } from "./page.js";
import { Unreachable, fetchPage, fetchText } from "./server.js";

const PHONE_POLL = 3200;
const BOARD_POLL = 1500;
const TYPING_PAUSE = 1000;
const TO_READ_A_NOTICE = 3000;
const PRIVATE_FOR = 30000;
let pollTimer, foldTimer;
let typedAt = -Infinity;

const watched = (page) => page.querySelector("[data-source]")?.dataset;

function pollLater(since = performance.now()) {
  clearTimeout(pollTimer);
  if (!watched(served)) return;
  const due = since + (watched(served).pulse ? PHONE_POLL : BOARD_POLL);
  pollTimer = setTimeout(poll, Math.max(due - performance.now(), 200));
}

async function poll() {
  if (!watched(served)) return;
  const askedAt = performance.now();
  try {
    await fetchNews();
    showConnection(true);
  } catch (problem) {
    if (!(problem instanceof Unreachable)) throw problem;
    showConnection(false);
  } finally {
    pollLater(askedAt);
  }
}

// A student's page asks only for its pulse. The board and the teacher's page fetch themselves.
async function fetchNews() {
  const asking = served;
  const { source, pulse, shape } = watched(asking);
  if (pulse && (await fetchText(source)) === pulse) return;
  const news = await fetchPage(pulse ? asking.getElementById("refresh").getAttribute("href") : source);
  // A form's answer, whether on its way or just arrived, is newer than this.
  if (isBusy() || served !== asking) return;
  if (needsLoading(news)) return location.assign(news.address);
  const notice = differs(news.page, "#board") && document.getElementById("notice");
  if (notice) setTimeout(() => notice.remove(), TO_READ_A_NOTICE); // The board has moved on.
  if (!pulse && watched(news.page)?.shape === shape) return showLiveParts(news.page);
  // A new page has a new answer box, so it waits for whoever is in mid-word.
  if (performance.now() < typedAt + TYPING_PAUSE) return;
  const isNewQuestion = differs(news.page, "form");
  show(news);
  if (!isNewQuestion) return;
  rest({ keysToo: true });
  document.activeElement.select?.(); // What was typed for the old question is ready to be replaced.
}
// Phone keyboards and IMEs do not name their keys, but they all send this.
addEventListener("input", () => (typedAt = performance.now()));

function showConnection(isUp) {
  document.documentElement.classList.toggle("live", isUp);
  document.getElementById("offline")?.toggleAttribute("hidden", isUp);
  if (isUp) document.getElementById("unreachable")?.remove();
}

// The private link folds itself away, so that it is not still open when the projector comes on.
function foldPrivate() {
  document.querySelector("[data-private]")?.removeAttribute("open");
}
function foldPrivateLater() {
  clearTimeout(foldTimer);
  foldTimer = setTimeout(foldPrivate, PRIVATE_FOR);
}
addEventListener("toggle", (event) => event.target.matches("[data-private][open]") && foldPrivateLater(), true);
foldPrivateLater(); // The page may have come with it open.

// A browser lets go whenever the page is hidden, and WebKit agrees only after a gesture.
function keepTheBoardAwake() {
  if (document.querySelector(".projector")) navigator.wakeLock?.request("screen").catch(() => {});
}

function start() {
  showConnection(true);
  pollLater();
}
addEventListener("pageswapped", start);
addEventListener("online", poll);
addEventListener("click", keepTheBoardAwake);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return foldPrivate();
  keepTheBoardAwake();
  poll();
});
keepTheBoardAwake();
start();
