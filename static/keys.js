// A button's aria-keyshortcuts letter presses it. The game works without this file.
const PAUSE_BETWEEN_WORDS = 1000;
let typingUntil = 0;

// On a layout without Latin letters, a key stands for the letter at its place on a US keyboard.
function letterOf(event) {
  const isForeign = /[^\p{ASCII}\p{Script=Latin}]/u.test(event.key);
  return isForeign ? event.code.replace("Key", "") : event.key.toUpperCase();
}

document.addEventListener("keydown", (event) => {
  const inField = event.target.matches("input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (inField || modified || event.repeat || localStorage.shortcuts === "off") return;
  if (event.key === "Enter") typingUntil = 0;
  const letter = letterOf(event);
  if (!/^[A-Z]$/.test(letter)) return;
  // Any other letter shows that a word is being typed: the s of "yes" must not stand.
  if (!"HSYN".includes(letter) || event.timeStamp < typingUntil) {
    typingUntil = event.timeStamp + PAUSE_BETWEEN_WORDS;
  } else {
    document.querySelector(`[aria-keyshortcuts="${letter}"]`)?.click();
  }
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
