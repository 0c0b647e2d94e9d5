// Turns the playground's plain form into an editor that runs programs without leaving the page.
import { Drafts } from "./drafts.ts";
import { Editor } from "./editor.ts";

function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

const form = byId("program", HTMLFormElement);
const plain = byId("source", HTMLTextAreaElement);
const host = byId("editor", HTMLElement);
const outcome = byId("outcome", HTMLElement);
const runButton = byId("run", HTMLButtonElement);
const stopButton = byId("stop", HTMLButtonElement);
const resetButton = byId("reset", HTMLButtonElement);
const { language = "", extension = "", starter = "", sent } = form.dataset;
const draftList = byId("drafts", HTMLSelectElement);
const drafts = new Drafts(language);

function keepDraft(): void {
  drafts.keep(editor.text.trim() === "" ? starter : editor.text, editor.text !== starter && editor.text.trim() !== "");
  const others = drafts.others().map((text) => new Option(text.trim().replace(/\s+/g, " ").slice(-60), text));
  draftList.replaceChildren(new Option("Drafts", ""), ...others);
  draftList.hidden = others.length === 0;
}

// What the plain form sent, or took before this script came, is newer than any draft.
const typed = sent !== undefined || plain.value !== plain.defaultValue;
plain.hidden = true;
for (const element of [host, stopButton, resetButton, byId("keys", HTMLElement)]) element.hidden = false;
const editor = new Editor(host, typed ? plain.value : (drafts.opening() ?? plain.value), extension, keepDraft);
keepDraft();
// Another tab may have gone on from the same draft, and then this one's must be kept again.
addEventListener("storage", keepDraft);
draftList.addEventListener("change", () => {
  const chosen = draftList.value;
  drafts.leave();
  editor.text = chosen;
  editor.focus();
});

function markFailure(): void {
  editor.mark(Number(document.getElementById("result")?.dataset.line));
}

function say(kind: string, text: string): void {
  const message = document.createElement("p");
  message.className = kind;
  message.textContent = text;
  outcome.replaceChildren(message);
  reveal();
}

/** In a narrow window the result lies below the editor. */
function reveal(): void {
  const { top } = outcome.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) outcome.scrollIntoView({ block: "start" });
}

/** Shows each call that the program waits to have approved, until it has ended. */
async function attend(ticket: string, program: AbortController): Promise<void> {
  const address = `question?ticket=${ticket}`;
  for (let shown = ""; running === program; await new Promise((resolve) => setTimeout(resolve, 150))) {
    const html = await fetch(address)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (html === "" || html === shown || running !== program) continue;
    shown = html;
    outcome.innerHTML = html;
    const number = byId("question", HTMLElement).dataset.number ?? "";
    for (const button of outcome.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        say("empty", "Running…");
        // If the console has gone, the program's own request says so.
        fetch(address, { method: "POST", body: new URLSearchParams({ number, answer: button.value }) }).catch(() => undefined);
      });
    }
    reveal();
  }
}

let running: AbortController | null = null;

async function run(): Promise<void> {
  if (running) return;
  const program = setRunning(new AbortController());
  const { signal } = program;
  const ticket = crypto.randomUUID();
  const source = editor.text;
  editor.mark(0);
  say("empty", "Running…");
  void attend(ticket, program);
  try {
    // The server stops a program when its request ends.
    const response = await fetch(`${form.action}&fragment&ticket=${ticket}`, {
      method: "POST",
      body: new URLSearchParams({ source }),
      signal,
    });
    const text = await response.text();
    if (response.ok) {
      outcome.innerHTML = text;
      const settings = outcome.querySelector("#settings");
      if (settings) byId("settings", HTMLElement).replaceWith(settings);
      reveal();
      if (editor.text === source) markFailure();
    } else {
      const reason = new DOMParser().parseFromString(text, "text/html").querySelector("main p, body:not(:has(main))")?.textContent;
      say("notice bad", `The console refused the program (${response.status}). ${reason ?? ""}`);
    }
  } catch {
    if (signal.aborted) say("notice warn", "Stopped. What the program had already changed stays changed.");
    else say("notice bad", "The console does not answer. Is gg console still running?");
  } finally {
    setRunning(null);
  }
}

function setRunning<T extends AbortController | null>(controller: T): T {
  running = controller;
  const [on, off] = controller ? [stopButton, runButton] : [runButton, stopButton];
  on.disabled = false;
  if (document.activeElement === off) on.focus({ preventScroll: true });
  off.disabled = true;
  return controller;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void run();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    void run();
  }
});
stopButton.addEventListener("click", () => running?.abort());
resetButton.addEventListener("click", () => {
  editor.text = starter;
  editor.focus();
});
markFailure();
