// Keeps a class's pages fresh by polling. Without this file, they have a refresh link.
const watched = document.querySelector("[data-source]");
const isPhone = "pulse" in watched.dataset;
const offline = document.getElementById("offline");

// While a form is on its way, its answer is the fresh page.
let sentAt = -Infinity;
addEventListener("submit", () => (sentAt = performance.now()));
const isLeaving = () => performance.now() - sentAt < 10000;

// A student's page asks only for a few words, and reloads when they change.
function followPulse(pulse) {
  if (pulse === watched.dataset.pulse) return;
  restNextPage(900); // From forms.js: a tap meant for this hand must not land on another.
  location.replace(document.getElementById("refresh").href);
}

// The board and the teacher's page fetch themselves, and swap the parts that changed.
function swapLiveParts(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-live]")) {
    const replacement = fresh.getElementById(part.id);
    // Swapping a button while it is being pressed would lose the click.
    if (replacement && !part.matches(":active") && !replacement.isEqualNode(part)) {
      const scrolled = part.scrollTop;
      part.replaceWith(replacement);
      replacement.scrollTop = scrolled;
    }
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

async function poll() {
  try {
    const response = await fetch(watched.dataset.source, { signal: AbortSignal.timeout(10000) });
    const text = await response.text();
    offline.hidden = response.ok;
    if (isLeaving()) return;
    if (response.ok) (isPhone ? followPulse : swapLiveParts)(text);
    else if (!isPhone && response.status < 500) location.replace(watched.dataset.source);
  } catch {
    offline.hidden = isLeaving();
  } finally {
    setTimeout(poll, interval);
  }
}

const interval = isPhone ? 2000 : 1500;
setTimeout(poll, interval);
