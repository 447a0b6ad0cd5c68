// Shares a drill's result. Without this file, the text is there to be copied.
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
  const result = document.getElementById("drill-result");
  const button = document.getElementById("share-button");
  if (!button) return;
  button.hidden = false;
  button.onclick = () => {
    if (!navigator.share) return copy(result, button);
    navigator.share({ text: result.textContent }).catch(({ name }) => name === "AbortError" || copy(result, button));
  };
}

addEventListener("pageswapped", offerToShare);
offerToShare();
