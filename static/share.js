// Shares a drill's result, or copies a private link. Without this file, the text is there to be selected.
function copy(source, button) {
  getSelection().selectAllChildren(source);
  source.oncopy = (event) => {
    event.preventDefault(); // The browser would copy the page's colours too.
    event.clipboardData.setData("text/plain", source.textContent);
  };
  // navigator.clipboard needs HTTPS, which a classroom's server may not have.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy the text above";
}

function share(source, button) {
  if (!navigator.share) return copy(source, button);
  navigator.share({ text: source.textContent }).catch(({ name }) => name === "AbortError" || copy(source, button));
}

function offerButtons() {
  for (const button of document.querySelectorAll("[data-copies], [data-shares]")) {
    const { copies, shares } = button.dataset;
    button.onclick = () => (copies ? copy : share)(document.getElementById(copies ?? shares), button);
    button.hidden = false;
  }
}

addEventListener("pageswapped", offerButtons);
offerButtons();
