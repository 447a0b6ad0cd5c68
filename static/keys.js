// A button's aria-keyshortcuts letter presses it. The game works without this file.
// A shortcut waits this long, in case it is the first letter of a word.
const NEXT_LETTER = 200;
const NEXT_WORD = 1000;
let word = "";
let wordTimer;

// On a layout without Latin letters, a key stands for the letter at its place on a US keyboard.
function letterOf(event) {
  const isForeign = /[^\p{ASCII}\p{Script=Latin}]/u.test(event.key);
  return isForeign ? event.code.replace("Key", "") : event.key.toUpperCase();
}

function onLetter(letter, event) {
  word += letter.toLowerCase();
  clearTimeout(wordTimer);
  const box = document.getElementById("choice-field");
  if (/^[hsyn]+$/.test(word)) {
    const button = document.querySelector(`html:not(.busy) [aria-keyshortcuts="${word[0].toUpperCase()}"]`);
    wordTimer = setTimeout(() => ((word = ""), button?.isConnected && button.click()), NEXT_LETTER);
  } else if (box && word.length > 1) {
    // Someone is typing, so the word goes where they can see it.
    event.preventDefault();
    [box.value, word] = [word, ""];
    box.focus();
  } else {
    wordTimer = setTimeout(() => (word = ""), NEXT_WORD);
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.id === "choice-field") event.target.blur();
  const inField = event.target.matches("input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (inField || modified || event.repeat || localStorage.shortcuts === "off") return;
  if (/^[A-Z]$/.test(letterOf(event))) onLetter(letterOf(event), event);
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
