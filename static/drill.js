// Leads back to where the player was in today's drill, and shares a drill's result.
import { stored } from "./page.js";

// The links carry the place, and the server drops it if it is another day's.
function leadBack() {
  const place = stored((storage) => storage.drill) ?? "";
  for (const link of document.querySelectorAll("a[href*='/drill/today']")) link.search = place;
}

function copy(result, button) {
  getSelection().selectAllChildren(result);
  result.oncopy = (event) => {
    event.preventDefault(); // The browser would copy the page's colours too.
    event.clipboardData.setData("text/plain", result.textContent);
  };
  // navigator.clipboard needs HTTPS, which a classroom's server may not have.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy the text above";
}

function offerToShare() {
  const [result, button] = ["drill-result", "share-button"].map((id) => document.getElementById(id));
  if (!button) return;
  button.hidden = false;
  button.onclick = () => {
    if (!navigator.share) return copy(result, button);
    navigator.share({ text: result.textContent }).catch(({ name }) => name === "AbortError" || copy(result, button));
  };
}

// Only playing keeps the place: an address that was just opened may hold a friend's answers.
addEventListener("pageswapped", () => {
  if (document.querySelector("[data-todays]")) stored((storage) => (storage.drill = location.search));
  leadBack();
  offerToShare();
});
addEventListener("storage", leadBack);
leadBack();
offerToShare();
