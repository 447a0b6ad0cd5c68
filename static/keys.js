// A button's aria-keyshortcuts letter presses it at once. The game works without this file.
// A word means the same as its first letter, so the rest of it is ignored, and its Enter too.
import { isBusy, showTooEarly } from "./pace.js";

const REST_OF_WORD = { H: "IT", S: "TAND", Y: "ES", N: "O" };
let toCome = ""; // The letters of the last shortcut's word that have not been typed.
let isSpelling = false; // A letter that is no shortcut has followed it, as in "st" but not "sn".
let followsLetter = false;

// On a layout without Latin letters, a key stands for the letter at its place on a US keyboard.
function letterOf(event) {
  const isForeign = /[^\p{ASCII}\p{Script=Latin}]/u.test(event.key);
  return isForeign ? event.code.replace("Key", "") : event.key.toUpperCase();
}

function onLetter(letter) {
  const button = document.querySelector(`[aria-keyshortcuts="${letter}"]`);
  const isInWord = isSpelling && toCome && (toCome.includes(letter) || !button);
  if (isInWord || !(letter in REST_OF_WORD)) {
    [toCome, isSpelling] = [toCome.replace(letter, ""), true];
    return;
  }
  [toCome, isSpelling] = [REST_OF_WORD[letter], false];
  if (isBusy()) showTooEarly(letter);
  else button?.click();
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.id === "choice-field") event.target.blur();
  const inField = event.target.matches("input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (inField || modified || event.repeat || localStorage.shortcuts === "off") return;
  if (event.key === "Enter") {
    if (followsLetter) event.preventDefault();
    toCome = "";
  }
  followsLetter = /^[A-Z]$/.test(letterOf(event));
  if (followsLetter) onLetter(letterOf(event));
});

// Single-letter shortcuts get in the way of speech input, so they can be switched off.
function offerSwitch() {
  const shortcuts = document.getElementById("shortcuts");
  if (!shortcuts) return;
  shortcuts.checked = localStorage.shortcuts !== "off";
  shortcuts.onchange = () => (localStorage.shortcuts = shortcuts.checked ? "on" : "off");
  shortcuts.closest("details").hidden = false;
}
addEventListener("pageswapped", offerSwitch);
offerSwitch();
document.documentElement.classList.add("keys");
