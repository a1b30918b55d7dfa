import { html, nothing } from "lit-html";
import { api, type Problem, problemOf } from "../api";
import { counted } from "../format";
import { type Page, problemView, type Redraw } from "../page";
import { Editor } from "./editor";
import { ResultPanel } from "./result-panel";

const MOST_RESULTS_SHOWN = 50;
const RUN_KEYS = /Mac/.test(navigator.platform) ? "⌘ Enter" : "Ctrl Enter";

export class SqlPage implements Page {
  readonly title = "SQL";
  private readonly editor = new Editor(() => void this.run());
  private running = false;
  private inTransaction = false;
  private summary = "";
  private results: ResultPanel[] = [];
  private problem: Problem | undefined;

  constructor(private readonly redraw: Redraw) {}

  enter(): void {
    this.editor.focus();
    this.loadCatalog();
  }

  leave(): void {}

  view(): unknown {
    return html`
      <div class="page">
        <section class="card editor">
          ${this.editor.element}
          <footer>
            <button class="primary" id="run" @click=${() => (this.running ? this.cancel() : this.run())}>
              ${this.running ? "Cancel" : "Run"}
            </button>
            <span class="muted"><kbd>${RUN_KEYS}</kbd> runs the selection, or everything</span>
            <span class="spacer"></span>
            ${this.inTransaction ? html`<span class="badge suspended">in a transaction</span>` : nothing}
            <span class="muted" id="summary" role="status">${this.running ? "Running…" : this.summary}</span>
          </footer>
        </section>
        ${problemView(this.problem)} ${this.results.map((result) => result.view())}
      </div>`;
  }

  private async run(): Promise<void> {
    if (this.running) return;
    const submission = this.editor.submit();
    this.running = true;
    this.problem = undefined;
    this.results = [];
    this.summary = "";
    this.redraw();
    try {
      const { results, failure, inTransaction } = await api.run(submission.sql);
      this.results = results
        .slice(-MOST_RESULTS_SHOWN)
        .map((result) => new ResultPanel(submission.sql.slice(result.from, result.to), result, this.redraw));
      const hidden = results.length > MOST_RESULTS_SHOWN ? `; the last ${MOST_RESULTS_SHOWN} are shown` : "";
      this.summary = `${counted(results.length, "statement")} ran${failure ? ", then one failed" : ""}${hidden}`;
      this.inTransaction = inTransaction;
      this.problem = failure?.problem;
      if (failure) this.editor.mark(submission, failure);
      this.loadCatalog();
    } catch (error) {
      this.problem = problemOf(error);
    }
    this.running = false;
    this.redraw();
  }

  private cancel(): void {
    api.cancel().catch((error) => this.show(error));
  }

  private loadCatalog(): void {
    api.catalog().then(
      (relations) => this.editor.offer(relations),
      (error) => this.show(error),
    );
  }

  private show(error: unknown): void {
    this.problem ??= problemOf(error);
    this.redraw();
  }
}
