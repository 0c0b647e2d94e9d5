// The programs that have been typed in one language. No tab writes over another's, and none goes but to make room.

const most = 30;

/** A browser may refuse storage or run out of it, and the editor works all the same. */
function attempt<T>(use: () => T, otherwise: T): T {
  try {
    return use();
  } catch (error) {
    console.warn("drafts are not kept:", error);
    return otherwise;
  }
}

export class Drafts {
  readonly #name: string;
  /** The key of the draft that this tab shows, if it shows one. Keys sort by the time of their last change. */
  #own: string | null = null;

  constructor(language: string) {
    this.#name = `gg.playground.${language}`;
  }

  /** Every draft by its key, the latest first. */
  #all(): [string, string][] {
    const entries = attempt(() => Object.entries<string>(localStorage), []);
    return entries.filter(([key]) => key === this.#name || key.startsWith(`${this.#name}.`)).sort(([a], [b]) => (a < b ? 1 : -1));
  }

  /** What this tab showed before it was reloaded, or else the latest draft. */
  opening(): string | undefined {
    return attempt(() => sessionStorage.getItem(this.#name), null) ?? this.#all()[0]?.[1];
  }

  others(): string[] {
    return this.#all()
      .filter(([key]) => key !== this.#own)
      .map(([, text]) => text);
  }

  /** Keeps the tab's text in place of its draft. A text that is not worth keeping leaves that draft among the others. */
  keep(text: string, worthKeeping: boolean): void {
    const old = this.#own;
    attempt(() => sessionStorage.setItem(this.#name, text), undefined);
    this.#own = worthKeeping ? (this.#all().find(([, kept]) => kept === text)?.[0] ?? null) : null;
    if (!worthKeeping || this.#own) return;
    attempt(() => {
      const key = `${this.#name}.${Date.now()}.${crypto.randomUUID()}`;
      localStorage.setItem(key, text);
      this.#own = key;
      if (old) localStorage.removeItem(old);
      for (const [oldest] of this.#all().slice(most)) localStorage.removeItem(oldest);
    }, undefined);
  }

  /** Leaves the tab's draft among the others, so that the next text does not take its place. */
  leave(): void {
    this.#own = null;
  }
}
