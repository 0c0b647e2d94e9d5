// The editor: CodeMirror in a shadow root, where it adopts its style sheets and so needs no inline style.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  GutterMarker,
  gutterLineClass,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { modeOf } from "./modes.ts";
import { colours, theme } from "./theme.ts";

const setFailing = StateEffect.define<number | null>();

class FailingNumber extends GutterMarker {
  override elementClass = "failing-number";
}

/** Where the failing line starts. The mark moves with its line, and goes when that line is edited. */
const failing = StateField.define<number | null>({
  create: () => null,
  update(start, transaction) {
    for (const effect of transaction.effects) {
      if (effect.is(setFailing)) return effect.value;
    }
    if (start === null || transaction.changes.touchesRange(start, transaction.startState.doc.lineAt(start).to)) return null;
    return transaction.changes.mapPos(start);
  },
  provide: (field) => [
    EditorView.decorations.from(field, (start) => Decoration.set(start === null ? [] : Decoration.line({ class: "failing" }).range(start))),
    gutterLineClass.from(field, (start) => RangeSet.of<GutterMarker>(start === null ? [] : new FailingNumber().range(start))),
  ],
});

const dayMs = 24 * 60 * 60 * 1000;

/** Someone who is tabbing through the page goes on through the editor. Tab indents after a click or any other key. */
const tabPassesThrough = EditorView.domEventObservers({
  focus: (_, view) => {
    if (tabbing) view.setTabFocusMode(dayMs);
  },
  mousedown: (_, view) => view.setTabFocusMode(false),
});

let tabbing = false;
for (const type of ["keydown", "keyup"] as const) {
  addEventListener(type, (event) => {
    tabbing = type === "keydown" && event.key === "Tab";
  });
}

export class Editor {
  readonly #view: EditorView;

  constructor(host: HTMLElement, text: string, extension: string, onChange: () => void) {
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        lineNumbers(),
        EditorView.lineWrapping,
        tabPassesThrough,
        highlightSpecialChars(),
        highlightActiveLine(),
        highlightSelectionMatches(),
        drawSelection(),
        history(),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        // The page runs the program on Mod-Enter, which must not also add a line.
        keymap.of([
          { key: "Mod-Enter", run: () => true },
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...searchKeymap,
          ...historyKeymap,
          indentWithTab,
        ]),
        modeOf(extension),
        syntaxHighlighting(colours),
        theme,
        failing,
        EditorView.contentAttributes.of({ "aria-label": "Program" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange();
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  focus(): void {
    this.#view.focus();
  }

  /** Marks a line and scrolls to it. A number that is no line's clears the mark. */
  mark(number: number): void {
    const { doc } = this.#view.state;
    if (number >= 1 && number <= doc.lines) {
      const start = doc.line(number).from;
      this.#view.dispatch({ effects: [setFailing.of(start), EditorView.scrollIntoView(start, { yMargin: 80 })] });
    } else {
      this.#view.dispatch({ effects: setFailing.of(null) });
    }
  }
}
