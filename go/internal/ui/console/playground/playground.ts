// Turns the playground's plain form into an editor that runs programs without leaving the page.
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
const draftKey = `gg.playground.${language}`;

// A browser may refuse storage or run out of it, and the editor works all the same.
function readDraft(): string | null {
  try {
    return localStorage.getItem(draftKey);
  } catch {
    return null;
  }
}

function keepDraft(): void {
  try {
    if (editor.text === starter || editor.text.trim() === "") localStorage.removeItem(draftKey);
    else localStorage.setItem(draftKey, editor.text);
  } catch (error) {
    console.warn("the draft was not kept:", error);
  }
}

// What the plain form sent, or took before this script came, is newer than any draft.
const typed = sent !== undefined || plain.value !== plain.defaultValue;
plain.hidden = true;
for (const element of [host, stopButton, resetButton, byId("keys", HTMLElement)]) element.hidden = false;
const editor = new Editor(host, typed ? plain.value : (readDraft() ?? plain.value), extension, keepDraft);

function markFailure(): void {
  editor.mark(Number(document.getElementById("result")?.dataset.line));
}

function say(kind: string, text: string): void {
  const message = document.createElement("p");
  message.className = kind;
  message.textContent = text;
  outcome.replaceChildren(message);
}

let running: AbortController | null = null;

async function run(): Promise<void> {
  if (running) return;
  const { signal } = setRunning(new AbortController());
  const source = editor.text;
  editor.mark(0);
  say("empty", "Running…");
  try {
    // The server stops a program when its request ends.
    const response = await fetch(`${form.action}&fragment`, { method: "POST", body: new URLSearchParams({ source }), signal });
    const text = await response.text();
    if (response.ok) {
      outcome.innerHTML = text;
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
  if (document.activeElement === off) on.focus();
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
