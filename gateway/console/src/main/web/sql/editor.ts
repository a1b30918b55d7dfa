import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Compartment, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Failure, Relation } from "../api";
import { highlighting, language } from "./language";

const FIRST_TEXT = "SELECT name, state, watermark, rows_in, rows_too_late\nFROM weir.status;\n";

/** What was sent to be run, and where in which text it stood. */
export interface Submission {
  sql: string;
  offset: number;
  document: Text;
}

/** The SQL editor. Tab takes a completion if one is offered, and otherwise moves on, so the keyboard is never trapped. */
export class Editor {
  private readonly view: EditorView;
  private readonly catalog = new Compartment();

  constructor(run: () => void) {
    const runCommand = () => {
      run();
      return true;
    };
    this.view = new EditorView({
      doc: sessionStorage.getItem("draft") ?? FIRST_TEXT,
      extensions: [
        keymap.of([
          { key: "Mod-Enter", run: runCommand },
          { key: "Tab", run: acceptCompletion },
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...historyKeymap,
          ...lintKeymap,
        ]),
        lineNumbers(),
        history(),
        bracketMatching(),
        closeBrackets(),
        autocompletion({ icons: false }),
        highlighting,
        this.catalog.of(language([])),
        EditorView.contentAttributes.of({ "aria-label": "SQL" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) sessionStorage.setItem("draft", update.state.doc.toString());
        }),
      ],
    });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  focus(): void {
    this.view.focus();
  }

  offer(relations: Relation[]): void {
    this.view.dispatch({ effects: this.catalog.reconfigure(language(relations)) });
  }

  /** The selection, or else the whole text. */
  submit(): Submission {
    const { doc, selection } = this.view.state;
    const { from, to } = selection.main.empty ? { from: 0, to: doc.length } : selection.main;
    this.view.dispatch(setDiagnostics(this.view.state, []));
    return { sql: doc.sliceString(from, to), offset: from, document: doc };
  }

  /** Underlines the word that the failure points at, or else its statement, unless the text has changed since. */
  mark({ offset, document }: Submission, failure: Failure): void {
    const { state } = this.view;
    if (!state.doc.eq(document)) return;
    const at = offset + Math.max(failure.from, Math.min(failure.at, failure.to - 1));
    const word = state.wordAt(at);
    const place =
      failure.at < 0
        ? { from: offset + failure.from, to: offset + failure.to }
        : { from: at, to: Math.max(word?.to ?? 0, at + 1) };
    const message = [failure.problem.message, failure.problem.hint].filter(Boolean).join("\n");
    this.view.dispatch(setDiagnostics(state, [{ ...place, severity: "error", message }]), {
      effects: EditorView.scrollIntoView(place.from),
    });
  }
}
