// Search as you type, "/" to reach the box, and a picker that keeps the place in the page.

const form = document.querySelector<HTMLFormElement>("form.ref-search");
const box = form?.querySelector("input");
const parts = ["#content", ".ref-side", ".ref-bar .tabs"];
const opened = location.href;
let pending: AbortController | undefined;

/** Shows the server's page for an address in place, so that the box keeps its focus. */
async function show(address: string): Promise<void> {
  pending?.abort();
  pending = new AbortController();
  let html: string;
  try {
    html = await (await fetch(address, { signal: pending.signal })).text();
  } catch {
    // A later key has replaced this search, or gg has stopped, which the button will show.
    return;
  }
  const next = new DOMParser().parseFromString(html, "text/html");
  if (!next.querySelector("#content")) return;
  for (const selector of parts) {
    const part = next.querySelector(selector);
    if (part) document.querySelector(selector)?.replaceWith(part);
  }
  document.title = next.title;
  history.replaceState(null, "", address);
}

if (form && box) {
  const blank = box.value === "" ? opened : form.action;
  box.addEventListener("input", () => {
    // A page of every language has no place for results, and waits for Enter.
    if (document.querySelector("#content"))
      void show(box.value.trim() === "" ? blank : `${form.action}?${new URLSearchParams({ q: box.value })}`);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
  document.addEventListener("click", (event) => {
    const link = event.target;
    if (link instanceof HTMLAnchorElement && link.matches(".ref-bar .tabs a") && link.hash === "") link.hash = location.hash;
  });
}
