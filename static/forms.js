// Two comforts around forms. The game works without this file.

// Going Back to a page that answered a form would ask to send the form again. This makes it an
// ordinary visit, which the server leads to the present state.
history.replaceState(null, "", location.href);

// The server ignores a second tap on the same page. But the next page can arrive between the
// two taps, with another button under the finger, so its buttons rest until the moment is over.
function restNextPage(milliseconds) {
  sessionStorage.restUntil = Date.now() + milliseconds;
}
addEventListener("click", (event) => {
  const byPointer = event.detail > 0;
  if (byPointer && event.target.closest("button")) restNextPage(400);
});

const rest = Math.min(sessionStorage.restUntil - Date.now(), 1000);
if (rest > 0) {
  document.body.classList.add("resting");
  setTimeout(() => document.body.classList.remove("resting"), rest);
}
