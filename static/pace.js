// Nothing is played on cards that the player has not seen. A press that comes too early says so.
const DOUBLE_TAP = 350;
const TO_SEE_AN_ENDING = 1000;
const REFUSAL_SHOWN_FOR = 900;
const states = document.documentElement.classList;
let restTimer, refusedTimer, refused;

export const isBusy = () => states.contains("busy");
export const isResting = () => states.contains("resting");
export const setBusy = (busy) => states.toggle("busy", busy);

// New buttons ignore taps for a moment: a finger may still be on its way to the old ones.
export function rest({ keysToo = false } = {}) {
  const resting = keysToo ? ["resting", "busy"] : ["resting"];
  states.add(...resting);
  clearTimeout(restTimer);
  restTimer = setTimeout(() => states.remove(...resting), DOUBLE_TAP);
}

// One press too many must not sweep an ending away. So the button that stands in the place of the
// one just pressed is refused for a second, or until the table has told the result.
export function holdBackSuccessor(name) {
  const successor = document.querySelector(`[data-in-place-of="${name}"]`);
  if (!successor) return;
  const toldAfter = 1000 * (parseFloat(getComputedStyle(successor).getPropertyValue("--wait")) || 0);
  successor.setAttribute("aria-disabled", "true");
  setTimeout(() => successor.removeAttribute("aria-disabled"), Math.max(TO_SEE_AN_ENDING, toldAfter));
}
export const isHeldBack = (button) => button.hasAttribute("aria-disabled");

// A name that a button still has on the next page.
export const nameOf = (button) => button.getAttribute("aria-keyshortcuts") || button.id || button.form.id;

export function showRefused(name) {
  refused = name;
  markRefused();
  clearTimeout(refusedTimer);
  if (name) refusedTimer = setTimeout(showRefused, REFUSAL_SHOWN_FOR);
}

function markRefused() {
  for (const button of document.querySelectorAll("form button")) {
    button.toggleAttribute("data-refused", nameOf(button) === refused);
  }
}
addEventListener("pageswapped", markRefused);

// A resting button gets no events, so look for the one under the finger.
addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
  if (!isResting()) return;
  for (const button of document.querySelectorAll("form button")) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    if (left < x && x < right && top < y && y < bottom) showRefused(nameOf(button));
  }
});
