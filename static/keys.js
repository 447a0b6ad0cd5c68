// A button's aria-keyshortcuts letter presses it at once. The game works without this file.
// A word means the same as its first letter, so the rest of it is ignored, and its Enter too.
import { isBusy, showTooEarly } from "./pace.js";

const REST_OF_WORD = { H: "IT", S: "TAND", Y: "ES", N: "O" };
let rest = ""; // The rest of the last shortcut's word.
let typed = ""; // What has been typed in its place.
let followsLetter = false;

// On a layout without Latin letters, a key stands for the letter at its place on a US keyboard.
function letterOf(event) {
  const isForeign = /[^\p{ASCII}\p{Script=Latin}]/u.test(event.key);
  return isForeign ? event.code.replace("Key", "") : event.key.toUpperCase();
}

// A word begins with a letter that is no shortcut: "st", but not "sn". One stray key is no word.
function isInWord(letter, button) {
  if (!typed || typed.length >= rest.length) return false;
  return typed.length > 1 || rest.includes(letter) || !button;
}

function onLetter(letter) {
  const button = document.querySelector(`[aria-keyshortcuts="${letter}"]`);
  if (!(letter in REST_OF_WORD) || isInWord(letter, button)) {
    typed += letter;
    return;
  }
  [rest, typed] = [REST_OF_WORD[letter], ""];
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
    rest = "";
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
