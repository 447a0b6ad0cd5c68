// Letters go into the answer box, or digits if it takes a number. Where it does not, the keys 1
// and 2 press the left and the right button. The games work without this file.
import { isBusy, isResting, showRefused } from "./pace.js";
import { unsent } from "./page.js";

const LETTER = /^\p{L}\p{M}*$/u;
const DIGIT = /^\p{Nd}$/u;
const states = document.documentElement.classList;
let lastShortcut;

const answerBox = () => document.querySelector("#choice-field, #n-field");
const takesNumbers = (box) => box?.inputMode === "numeric";

function emptyTheBox() {
  const box = answerBox();
  if (box) box.value = "";
}

// The keys that are marked 1 and 2 count also on a layout whose digits need Shift.
function shortcutOf({ key, code, shiftKey }) {
  if (!states.contains("keys")) return null;
  if (key === "1" || key === "2") return key;
  return shiftKey ? null : { Digit1: "1", Digit2: "2" }[code];
}

function pressShortcut(shortcut, isDoublePress) {
  emptyTheBox();
  if (isBusy() || isDoublePress) showRefused(shortcut);
  else document.querySelector(`[aria-keyshortcuts="${shortcut}"]`)?.click();
}

function belongsIn(box, key) {
  if (key === "Enter" || key === "Backspace") return box.value !== "";
  return (takesNumbers(box) ? DIGIT : LETTER).test(key);
}

// The browser then gives the key to the box. What has been sent already is typed over.
function moveInto(box) {
  box.focus();
  if (!unsent.has(box)) box.select();
}

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  const box = answerBox();
  const inAnotherField = event.target !== box && event.target.matches("input:not([type=checkbox])");
  if (inAnotherField || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const shortcut = takesNumbers(box) ? null : shortcutOf(event);
  const isDoublePress = event.repeat || (shortcut === lastShortcut && isResting());
  lastShortcut = shortcut;

  if (shortcut) {
    event.preventDefault();
    pressShortcut(shortcut, isDoublePress);
  } else if (box && event.target !== box && belongsIn(box, event.key)) {
    moveInto(box);
  }
});

addEventListener("click", (event) => {
  const button = event.target.closest("button, .button");
  if (button && button.form !== answerBox()?.form) emptyTheBox();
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
