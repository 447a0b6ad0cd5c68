// Letters are always text, and go into the answer box. The keys 1 and 2 press the left and the
// right button. The game works without this file.
import { isBusy, isResting, showRefused } from "./pace.js";

const states = document.documentElement.classList;
let lastShortcut;

// The keys that are marked 1 and 2 count also on a layout whose digits need Shift.
function shortcutOf({ key, code, shiftKey }) {
  if (!states.contains("keys")) return null;
  if (key === "1" || key === "2") return key;
  return shiftKey ? null : { Digit1: "1", Digit2: "2" }[code];
}

addEventListener("keydown", (event) => {
  const inAnotherField = event.target.matches("input:not([type=checkbox], #choice-field)");
  if (inAnotherField || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const box = document.getElementById("choice-field");
  const shortcut = shortcutOf(event);
  const isDoublePress = event.repeat || (shortcut === lastShortcut && isResting());
  lastShortcut = shortcut;

  if (shortcut) {
    event.preventDefault();
    if (box) box.value = "";
    if (isBusy() || isDoublePress) showRefused(shortcut);
    else document.querySelector(`[aria-keyshortcuts="${shortcut}"]`)?.click();
  } else if (/^\p{L}\p{M}*$/u.test(event.key)) {
    box?.focus(); // The browser then types the letter there.
  }
});

// A browser that blocks storage throws, and the switch then lasts only until a reload.
function stored(use) {
  try { return use(localStorage); } catch { return null; }
}

// Shortcuts of one key get in the way of speech input, so they can be switched off.
function offerSwitch() {
  const shortcuts = document.getElementById("shortcuts");
  if (!shortcuts) return;
  shortcuts.checked = states.contains("keys");
  shortcuts.onchange = () => {
    states.toggle("keys", shortcuts.checked);
    stored((storage) => (storage.shortcuts = shortcuts.checked ? "on" : "off"));
  };
  shortcuts.closest("label").hidden = false;
}
states.toggle("keys", stored((storage) => storage.shortcuts) !== "off");
addEventListener("pageswapped", offerSwitch);
offerSwitch();
