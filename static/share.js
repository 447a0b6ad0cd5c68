// Offers a drill's result to the browser's share sheet, or else copies it.
function copy(result, button) {
  getSelection().selectAllChildren(result);
  // navigator.clipboard needs HTTPS, which a classroom's server may not have.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy the text above";
}

function offer() {
  const [result, button] = ["drill-result", "share-button"].map((id) => document.getElementById(id));
  button.hidden = false;
  button.onclick = () => {
    if (!navigator.share) return copy(result, button);
    navigator.share({ text: result.textContent }).catch(({ name }) => name === "AbortError" || copy(result, button));
  };
}
addEventListener("pageswapped", offer);
offer();
