// Keeps a page of the run viewer up to date. The server renders everything; this only merges what it sends.

const pauseMs = { reading: 50, live: 700, other: 3000 };

/** Makes a node like another in place, so that scrolling, focus, selection and what was opened all stay. */
function merge(old: ChildNode, fresh: ChildNode): void {
  if (!(old instanceof Element && fresh instanceof Element) || old.tagName !== fresh.tagName) {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    return;
  }
  // A form that someone may be filling in.
  if (old.hasAttribute("data-settled")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (fresh.hasAttribute("data-changes")) mergeChanges(old, fresh);
  else mergeChildren(old, fresh);
}

/** Merges a list of which only the new and the changed members have been sent. */
function mergeChanges(old: Element, fresh: Element): void {
  for (const member of [...fresh.children]) {
    const shown = document.getElementById(member.id);
    if (shown) merge(shown, member);
    else old.append(member);
  }
}

/** What a node is matched by. Siblings with the same key are matched in order. */
function key(node: ChildNode): string {
  return node instanceof Element ? `${node.tagName} ${node.getAttribute("data-key") ?? node.classList[0]}` : node.nodeName;
}

function mergeChildren(old: Element, fresh: Element): void {
  const unmatched = new Map<string, ChildNode[]>();
  for (const child of [...old.childNodes].reverse()) {
    const alike = unmatched.get(key(child)) ?? [];
    alike.push(child);
    unmatched.set(key(child), alike);
  }
  // Moving an element would reset its scrolling and focus, so text and new elements are fitted in around those that stay.
  let next = old.firstChild;
  const removeUpTo = (end: ChildNode | null): void => {
    while (next && next !== end) {
      const gone: ChildNode = next;
      next = gone.nextSibling;
      gone.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    const match = child instanceof Element ? unmatched.get(key(child))?.pop() : next instanceof Text ? next : undefined;
    if (match?.parentNode === old) {
      removeUpTo(match);
      next = match.nextSibling;
      merge(match, child);
    } else {
      old.insertBefore(child, next);
    }
  }
  removeUpTo(null);
}

/** Runs a change, and keeps what is being read where it is on the screen. */
function holdingPlace(view: Element, change: () => void): void {
  const entries = scrollY > 0 ? [...view.querySelectorAll(".entry")] : [];
  const anchor = entries.find((entry) => entry.getBoundingClientRect().bottom > 0);
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  if (anchor)
    scrollBy({
      top: anchor.getBoundingClientRect().top - top,
      behavior: "instant",
    });
}

async function update(view: HTMLElement, address: string): Promise<boolean> {
  const response = await fetch(address).catch(() => undefined);
  const html = await response?.text().catch(() => undefined);
  if (!response?.ok || html === undefined) return false;
  if (response.status === 205) location.reload();
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-poll]");
  if (fresh) holdingPlace(view, () => merge(view, fresh));
  return true;
}

async function follow(view: HTMLElement): Promise<void> {
  for (let address = view.getAttribute("data-poll"); address; address = view.getAttribute("data-poll")) {
    const state = view.getAttribute("data-state");
    const hurry = (state === "reading" || state === "live") && !view.classList.contains("offline");
    await new Promise((resolve) => setTimeout(resolve, pauseMs[hurry ? state : "other"]));
    if (!document.hidden) view.classList.toggle("offline", !(await update(view, address)));
  }
}

const view = document.querySelector<HTMLElement>("[data-poll]");
if (view) void follow(view);

for (const choice of document.querySelectorAll<HTMLSelectElement>(".filters select")) {
  choice.addEventListener("change", () => choice.form?.requestSubmit());
}

// In a narrow window the turns of the agent that was chosen lie below the overview and the list of agents.
const turns = document.querySelector(".history");
const arrived = performance.getEntriesByType("navigation").every((entry) => (entry as PerformanceNavigationTiming).type === "navigate");
if (
  turns &&
  arrived &&
  new URLSearchParams(location.search).has("agent") &&
  !location.hash &&
  turns.getBoundingClientRect().top > innerHeight * 0.75
) {
  turns.scrollIntoView({ behavior: "instant" });
}
