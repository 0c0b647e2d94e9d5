// Previews each change of the form. The server renders the whole page again, and its live parts replace this page's.

/** How long typing must pause before it is previewed, in milliseconds. */
const pause = 150;

const form = document.querySelector<HTMLFormElement>("form#settings");
let latest: AbortController | undefined;
let timer: number | undefined;
let saving = false;

function complain(text: string): void {
  const message = document.createElement("span");
  message.className = "bad";
  message.textContent = text;
  document.getElementById("status")?.replaceChildren(message);
}

function show(fresh: Document): void {
  for (const part of fresh.querySelectorAll("[data-live]")) {
    const old = document.getElementById(part.id);
    if (old && old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  for (const control of fresh.querySelectorAll("[aria-invalid]")) {
    document.getElementById(control.id)?.setAttribute("aria-invalid", control.getAttribute("aria-invalid") ?? "false");
  }
  const yaml = document.getElementById("yaml");
  const changed = [...(yaml?.querySelectorAll<HTMLElement>(".changed") ?? [])].map((line) => line.offsetTop);
  if (yaml && changed.length > 0 && !changed.some((top) => top > yaml.scrollTop && top < yaml.scrollTop + yaml.clientHeight - 20)) {
    yaml.scrollTop = Math.min(...changed) - yaml.clientHeight / 2;
  }
}

function values(settings: HTMLFormElement): URLSearchParams {
  const all = new URLSearchParams();
  for (const [name, value] of new FormData(settings)) all.append(name, String(value));
  return all;
}

async function preview(settings: HTMLFormElement): Promise<void> {
  latest?.abort();
  latest = new AbortController();
  const { signal } = latest;
  const body = values(settings);
  try {
    // The buttons' name hides the form's own property `action`.
    const response = await fetch(settings.getAttribute("action") ?? "", { method: "POST", body, signal });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) show(fresh);
    else complain(fresh.querySelector("[role=alert], body:not(:has(main))")?.textContent ?? response.statusText);
  } catch {
    if (!signal.aborted) complain("The console does not answer. Is gg console still running?");
  }
}

if (form) {
  const button = document.getElementById("preview");
  button?.toggleAttribute("hidden", true);
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(preview, pause, form);
  });
  // Enter in a field presses the first button, which previews and does not save.
  form.addEventListener("submit", (event) => {
    clearTimeout(timer);
    latest?.abort();
    if (event.submitter === button) {
      event.preventDefault();
      void preview(form);
    } else {
      saving = true;
    }
  });
  // The page that answers a refused save holds edits from the start.
  const saved = form.hasAttribute("data-sent") ? undefined : values(form).toString();
  addEventListener("beforeunload", (event) => {
    if (!saving && values(form).toString() !== saved) event.preventDefault();
    saving = false;
  });
}

export {};
