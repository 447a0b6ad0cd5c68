// H, S, Y and N press their buttons at once. Any other letter puts them to rest until Enter, a
// space, or two seconds without such a letter. The game works without this file.
import { isBusy, showRefused } from "./pace.js";
import { stored } from "./page.js";

const SHORTCUTS = ["H", "S", "Y", "N"];
const REST = 2000;
const states = document.documentElement.classList;
let restTimer;

// On a layout without Latin letters, a key stands for the letter at its place on a US keyboard.
const letterOf = ({ key, code }) => (/\p{Script=Latin}/u.test(key) ? key.toUpperCase() : code.replace("Key", ""));

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.id === "choice-field") event.target.blur();
  const inField = event.target.matches("input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (inField || modified || event.repeat || !states.contains("keys")) return;

  const resting = states.contains("keys-rest");
  if (resting && ["Enter", " "].includes(event.key)) {
    event.preventDefault(); // It ends a word, so it presses no button that has the focus.
    states.remove("keys-rest");
  }
  if (!/^[\p{L}\p{M}]$/u.test(event.key)) return;
  const letter = letterOf(event);
  if (!SHORTCUTS.includes(letter)) return putToRest();
  if (resting) return;
  if (isBusy()) showRefused(letter);
  else document.querySelector(`[aria-keyshortcuts="${letter}"]`)?.click();
});

function putToRest() {
  states.add("keys-rest");
  clearTimeout(restTimer);
  restTimer = setTimeout(() => states.remove("keys-rest"), REST);
}

// Single-letter shortcuts get in the way of speech input, so they can be switched off.
function offerSwitch() {
  const shortcuts = document.getElementById("shortcuts");
  if (!shortcuts) return;
  shortcuts.checked = states.contains("keys");
  shortcuts.onchange = () => {
    states.toggle("keys", shortcuts.checked);
    stored((storage) => (storage.shortcuts = shortcuts.checked ? "on" : "off"));
  };
  shortcuts.closest("details").hidden = false;
}
states.toggle("keys", stored((storage) => storage.shortcuts) !== "off");
addEventListener("pageswapped", offerSwitch);
offerSwitch();
