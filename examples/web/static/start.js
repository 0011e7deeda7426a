// Loads a page's scripts. If the page came from a cache and the server is down, it waits for it.

try {
  await import(document.body.dataset.script);
} catch (error) {
  if (!(error instanceof TypeError)) throw error; // That is what a failed request throws.
  console.error(error);
  const note = document.createElement("p");
  Object.assign(note, { role: "alert", textContent: localStorage.offline ?? "No connection. Trying again…" });
  document.body.replaceChildren(note);
  const retry = () => fetch("/words", { cache: "no-store" }).then(({ ok }) => (ok ? location.reload() : wait()), wait);
  const wait = () => setTimeout(retry, 1000);
  wait();
}
