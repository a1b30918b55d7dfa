import { html, nothing } from "lit-html";
import { type Action, api, type Detail, type Problem, problemOf, type Status } from "../api";
import { bytes, count, dateTime, duration, millisOf, timeOfDay } from "../format";
import { type Page, Poller, problemView, type Redraw } from "../page";
import { latenessView } from "./lateness";
import { partitionsView } from "./partitions";
import { RowsPanel } from "./rows-panel";
import { explanation, stateBadge, tableAddress } from "./status";
import { TimeChart } from "./time-chart";

const BUTTONS: Record<Action, { label: string; busy: string; done: string; help: string }> = {
  REFRESH: {
    label: "Reconcile",
    busy: "Reconciling…",
    done: "Reconciled.",
    help: "Recompute the final windows from the source, too-late rows included",
  },
  SUSPEND: { label: "Suspend", busy: "Suspending…", done: "Suspended.", help: "Stop reading, and keep the state" },
  RESUME: { label: "Resume", busy: "Resuming…", done: "Resumed.", help: "Go on from where the job stopped" },
};

/** One materialized table, beside links to the others. */
export class TablePage implements Page {
  private detail: Detail | undefined;
  private running: Action | undefined;
  private outcome: { said?: string; problem?: Problem } = {};
  private readonly poller: Poller;
  private readonly chart: TimeChart;
  private readonly rows: RowsPanel;

  constructor(
    private readonly redraw: Redraw,
    readonly title: string,
    /** Handed on from page to page, so that the links stay put. */
    public tables: Status[],
  ) {
    this.poller = new Poller(() => this.load(), redraw);
    this.chart = new TimeChart(() => this.poller.now());
    this.rows = new RowsPanel(() => this.poller.now());
  }

  enter(): void {
    void this.poller.now();
  }

  leave(): void {
    this.poller.stop();
  }

  /** The results are read after the watermark, so a window that is shown as final has its final value. */
  private async load(): Promise<() => void> {
    const [tables, detail] = await Promise.all([api.tables(), api.table(this.title)]);
    const panels = await Promise.all([this.chart.load(detail), this.rows.load(detail)]);
    return () => {
      this.tables = tables;
      this.detail = detail;
      for (const apply of panels) apply();
    };
  }

  view(): unknown {
    return html`
      <div class="with-sidebar">
        <div class="page">${problemView(this.poller.problem)} ${this.detail && this.detailView(this.detail)}</div>
        <nav class="sidebar" aria-label="Materialized tables">
          ${this.tables.map(
            (table) => html`
              <a href=${tableAddress(table.name)} aria-current=${table.name === this.title ? "page" : "false"}>
                <span class="dot ${table.state}" role="img" aria-label=${table.state}></span>
                <span class="name">${table.name}</span>
              </a>`,
          )}
        </nav>
      </div>`;
  }

  private detailView(table: Detail): unknown {
    return html`
      <div class="heading">
        <h1>${table.name}</h1>
        ${stateBadge(table)}
        <span class="spacer"></span>
        <span class="muted" id="outcome" role="status">${this.outcome.said}</span>
        ${table.materialized ? this.buttons(table) : nothing}
      </div>
      <p id="explanation" class=${table.error ? "bad" : "muted"}>${explanation(table)}</p>
      ${problemView(this.outcome.problem)}
      ${table.notices.map((notice) => html`<p class="notice">${notice}</p>`)}
      ${figuresView(table)}
      <div class="panels">
        <div class="stack">${this.chart.view(table)} ${this.rows.view(table)}</div>
        <div class="stack">${partitionsView(table)} ${latenessView(table)}</div>
      </div>`;
  }

  /** A busy button stays focusable, so that the keyboard keeps its place. */
  private buttons(table: Detail): unknown {
    const actions: Action[] = ["REFRESH"];
    if (table.state !== "finished") actions.push(table.state === "running" ? "SUSPEND" : "RESUME");
    return actions.map((action) => {
      const { label, busy, help } = BUTTONS[action];
      return html`
        <button title=${help} aria-disabled=${Boolean(this.running)} @click=${() => this.act(action)}>
          ${this.running === action ? busy : label}
        </button>`;
    });
  }

  private async act(action: Action): Promise<void> {
    if (this.running) return;
    this.running = action;
    this.outcome = {};
    this.redraw();
    try {
      const { results, failure } = await api.act(this.title, action);
      const notices = results.flatMap((result) => result.notices);
      this.outcome = failure ? { problem: failure.problem } : { said: [BUTTONS[action].done, ...notices].join(" ") };
    } catch (error) {
      this.outcome = { problem: problemOf(error) };
    }
    this.running = undefined;
    this.redraw();
  }
}

function figuresView(table: Detail): unknown {
  const watermark = millisOf(table.watermark);
  const figure = (name: string, value: string, help: string, tone = "") =>
    html`<div title=${help}><dt>${name}</dt><dd class=${tone}>${value}</dd></div>`;
  const rows = (name: string, value: number, help: string, tone: string) =>
    figure(name, count(value), help, value ? tone : "");
  return html`
    <dl class="card figures">
      ${figure("Watermark", timeOfDay(watermark), dateTime(watermark))}
      ${figure("Lag", duration(table.lag), "How far the watermark is behind the clock")}
      ${rows("Rows in", table.rows_in, "Rows read", "")}
      ${rows("Corrected", table.rows_corrected, "Rows that changed a window after it had closed", "warm")}
      ${rows("Too late", table.rows_too_late, "Rows that a final window missed", "bad")}
      ${rows("Rejected", table.rows_rejected, "Rows that could not be read, computed or stored", "bad")}
      ${figure("State", bytes(table.state_bytes), "What the job keeps for windows that are not final")}
    </dl>`;
}
