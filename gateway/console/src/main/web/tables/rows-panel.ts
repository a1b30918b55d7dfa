import { html } from "lit-html";
import { api, type Detail, type Grid, type Problem, problemOf, type RowKind } from "../api";
import { count } from "../format";
import { downloadButton, gridView } from "../grid";
import { problemView } from "../page";

const KINDS: { kind: RowKind; label: string; total?: (table: Detail) => number }[] = [
  { kind: "results", label: "Results" },
  { kind: "late-rows", label: "Too late", total: (table) => table.rows_too_late },
  { kind: "rejected-rows", label: "Rejected", total: (table) => table.rows_rejected },
];

/** The newest results, too-late rows or rejected rows. */
export class RowsPanel {
  private wanted: RowKind | undefined;
  private shown: { kind: RowKind; rows: Grid | Problem } | undefined;

  constructor(private readonly reload: () => void) {}

  async load(table: Detail): Promise<() => void> {
    const kind = this.wanted ?? (table.materialized ? "results" : "late-rows");
    const rows = await api.rows(table.name, kind).catch(problemOf);
    return () => {
      this.shown = { kind, rows };
    };
  }

  view(table: Detail): unknown {
    if (!this.shown) return undefined;
    const { kind, rows } = this.shown;
    const grid = "rows" in rows ? rows : undefined;
    const choose = (choice: RowKind) => {
      this.wanted = choice;
      this.reload();
    };
    const total = KINDS.find((choice) => choice.kind === kind)?.total?.(table);
    const none = total ? "To see these rows, a role needs SELECT on their source." : "None so far.";
    return html`
      <section class="card" id="rows">
        <header>
          <div class="switch" role="group" aria-label="Which rows">
            ${KINDS.filter((choice) => table.materialized || choice.kind !== "results").map(
              (choice) => html`
                <button aria-pressed=${choice.kind === kind} @click=${() => choose(choice.kind)}>
                  ${choice.label} ${choice.total && html`<span class="muted">${count(choice.total(table))}</span>`}
                </button>`,
            )}
          </div>
          <span class="spacer"></span>
          ${grid?.truncated ? html`<span class="muted">${count(grid.rows.length)} shown</span>` : undefined}
          ${grid?.rows.length ? downloadButton(grid, `${table.name}-${kind}`) : undefined}
        </header>
        ${"message" in rows ? problemView(rows) : rows.rows.length ? gridView(rows, "Rows") : html`<p class="empty">${none}</p>`}
      </section>`;
  }
}
