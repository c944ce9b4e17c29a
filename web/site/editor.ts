// The editor, with its colours and its marked lines.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const grammars = { Python: python, JavaScript: javascript, Java: java, "C++": cpp };

export interface Listeners {
  /** Gets what is pasted, and returns whether it has dealt with that. */
  onPaste(text: string): boolean;
  onChange(isPaste: boolean): void;
  onRun(): void;
}

/** Code that is copied from a blog or a chat often has a Markdown fence around it. */
function unfenced(text: string): string {
  return /^\s*(```|~~~)[^\n]*\n([^]*?)\s*\1\s*$/.exec(text)?.[2].concat("\n") ?? text;
}

export class Editor {
  readonly #view: EditorView;
  readonly #grammar = new Compartment();
  readonly #marks = new Compartment();

  constructor(parent: HTMLElement, { source, language }: Submission, listeners: Listeners) {
    const run = () => (listeners.onRun(), true);
    const extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      this.#grammar.of(grammars[language]()),
      this.#marks.of([]),
      EditorView.contentAttributes.of({ "aria-labelledby": "code-hint" }),
      EditorView.clipboardInputFilter.of(unfenced),
      EditorView.domEventHandlers({
        paste: ({ clipboardData }) => listeners.onPaste(unfenced(clipboardData?.getData("text/plain") ?? "")),
        drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length), // the page opens a file, and does not insert it
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged) listeners.onChange(transactions.some((each) => each.isUserEvent("input.paste")));
      }),
    ];
    this.#view = new EditorView({ parent, state: EditorState.create({ doc: source, extensions }) });
  }

  get source(): string {
    return this.#view.state.doc.toString();
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  get isAllSelected(): boolean {
    const { selection, doc } = this.#view.state;
    return selection.main.to - selection.main.from === doc.length;
  }

  /** It can be undone. */
  replace(source: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: source } });
  }

  colourAs(language: Language): void {
    this.#view.dispatch({ effects: this.#grammar.reconfigure(grammars[language]()) });
  }

  /** The lines count from 1. The marks must be taken off when the code changes. */
  mark(lines: number[]): void {
    const { doc } = this.#view.state;
    const starts = lines.filter((line) => line <= doc.lines).map((line) => doc.line(line).from);
    const marks = Decoration.set(starts.map((start) => Decoration.line({ class: "blamed" }).range(start)));
    this.#view.dispatch({ effects: this.#marks.reconfigure(EditorView.decorations.of(marks)) });
    if (starts.length === 0) return;
    const { scrollDOM } = this.#view; // which scrolls alone, as the page should stay where it is
    scrollDOM.scrollTop = this.#view.lineBlockAt(starts[0]).top - scrollDOM.clientHeight / 2;
  }

  goTo(line: number): void {
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }
}
