// A button's aria-keyshortcuts letter presses it. The game works without this file.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || modified || event.repeat || localStorage.shortcuts === "off") return;
  for (const button of document.querySelectorAll("[aria-keyshortcuts]")) {
    if (button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase()) button.click();
  }
});

// Single-letter shortcuts get in the way of speech input, so they can be switched off.
const shortcuts = document.getElementById("shortcuts");
if (shortcuts) {
  shortcuts.parentElement.hidden = false;
  shortcuts.checked = localStorage.shortcuts !== "off";
  shortcuts.addEventListener("change", () => {
    localStorage.shortcuts = shortcuts.checked ? "on" : "off";
  });
}
