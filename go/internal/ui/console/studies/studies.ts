// Keeps a page up to date with its study, which may be resumed at any time.

const pauseMs = { running: 2000, other: 4000 };

/** Puts in the fresh content, keeping the focus and how far each table is scrolled. */
function replace(stale: HTMLElement, fresh: HTMLElement): void {
  const focused = stale.contains(document.activeElement) ? document.activeElement?.getAttribute("href") : null;
  const sameLinks = (within: HTMLElement): HTMLAnchorElement[] =>
    [...within.querySelectorAll("a")].filter((link) => link.getAttribute("href") === focused);
  const place = sameLinks(stale).indexOf(document.activeElement as HTMLAnchorElement);
  const scrolled = [...stale.querySelectorAll(".scroll")].map((table) => table.scrollLeft);
  stale.replaceWith(fresh);
  for (const [i, table] of [...fresh.querySelectorAll(".scroll")].entries()) {
    table.scrollLeft = scrolled[i] ?? 0;
  }
  sameLinks(fresh)[place]?.focus({ preventScroll: true });
}

async function follow(): Promise<void> {
  let shown = document.getElementById("live");
  while (shown) {
    const pause = shown.hasAttribute("data-running") ? pauseMs.running : pauseMs.other;
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) {
      continue;
    }
    // The console may be restarting, or the folder in the middle of a change: the next try will tell.
    const html = await fetch(location.href)
      .then((response) => response.text())
      .catch(() => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("live");
    document.getElementById("offline")?.toggleAttribute("hidden", fresh !== null);
    const opened = [...shown.querySelectorAll("details")].map((details) => details.open);
    for (const [i, details] of [...(fresh?.querySelectorAll("details") ?? [])].entries()) details.open = opened[i] ?? details.open;
    if (fresh && !fresh.isEqualNode(shown)) {
      replace(shown, fresh);
      shown = fresh;
    }
  }
}

void follow();
