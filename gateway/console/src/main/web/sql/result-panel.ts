import { html, nothing } from "lit-html";
import type { Grid, Result } from "../api";
import { count, counted, duration } from "../format";
import { downloadButton, gridView } from "../grid";
import type { Redraw } from "../page";
import { ResultChart } from "./result-chart";

const ROWS_AT_A_TIME = 500;

/** What one statement returned. */
export class ResultPanel {
  private readonly chart: ResultChart | undefined;
  private asChart = false;
  private shownRows = ROWS_AT_A_TIME;

  constructor(
    private readonly statement: string,
    private readonly result: Result,
    private readonly redraw: Redraw,
  ) {
    this.chart = result.grid ? ResultChart.of(result.grid, redraw) : undefined;
  }

  view(): unknown {
    const { grid, notices, millis } = this.result;
    return html`
      <section class="card result">
        <header>
          <code class="statement">${this.statement.slice(0, 300)}</code>
          <span class="muted outcome">${this.outcome()} · ${duration(Math.max(1, millis))}</span>
          ${this.chart && this.switchView()} ${grid ? downloadButton(grid, "result") : nothing}
        </header>
        ${notices.map((notice) => html`<p class="notice">${notice}</p>`)}
        ${this.asChart ? this.chart?.view() : grid && this.rowsView(grid)}
      </section>`;
  }

  private outcome(): string {
    const { grid, changedRows } = this.result;
    if (grid) return `${grid.truncated ? "only the first " : ""}${counted(grid.rows.length, "row")}`;
    return changedRows > 0 ? counted(changedRows, "row") : "done";
  }

  private switchView(): unknown {
    const choice = (label: string, asChart: boolean) => {
      const choose = () => {
        this.asChart = asChart;
        this.redraw();
      };
      return html`<button aria-pressed=${this.asChart === asChart} @click=${choose}>${label}</button>`;
    };
    return html`<div class="switch" role="group" aria-label="Show as">${choice("Table", false)}${choice("Chart", true)}</div>`;
  }

  private rowsView(grid: Grid): unknown {
    const left = grid.rows.length - this.shownRows;
    const more = () => {
      this.shownRows += ROWS_AT_A_TIME;
      this.redraw();
    };
    return html`
      ${gridView(grid, "Result", grid.rows.slice(0, this.shownRows))}
      ${left > 0 ? html`<footer><button class="quiet" @click=${more}>Show ${count(Math.min(left, ROWS_AT_A_TIME))} more</button></footer>` : nothing}`;
  }
}
