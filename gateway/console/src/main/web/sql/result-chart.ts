import { html } from "lit-html";
import type { Grid } from "../api";
import { count, millisOf } from "../format";
import { isNumber, isTime } from "../grid";
import type { Redraw } from "../page";
import { MAX_SERIES, type PlotSpec, type Point } from "../plot";
import "../plot";

const NO_COLUMN = -1;

/** A query's rows as lines over a time or a number, or as bars over names. It begins with a guess at the columns. */
export class ResultChart {
  private readonly chosen: { x: number; y: number; by: number };

  /** Nothing can be drawn without a column of numbers and another to set it against. */
  static of(grid: Grid, redraw: Redraw): ResultChart | undefined {
    return grid.rows.length && grid.columns.length > 1 && grid.columns.some(isNumber)
      ? new ResultChart(grid, redraw)
      : undefined;
  }

  private constructor(
    private readonly grid: Grid,
    private readonly redraw: Redraw,
  ) {
    const { columns } = grid;
    const y = columns.findLastIndex(isNumber);
    const isName = (i: number) => columns[i] !== undefined && !isNumber(columns[i]) && !isTime(columns[i]);
    const indexes = [...columns.keys()];
    const time = columns.findIndex(isTime);
    const x = time >= 0 ? time : (indexes.find(isName) ?? indexes.find((i) => i !== y) ?? 0);
    this.chosen = { x, y, by: time >= 0 ? (indexes.find(isName) ?? NO_COLUMN) : NO_COLUMN };
  }

  view(): unknown {
    const indexes = [...this.grid.columns.keys()];
    const { spec, labels } = this.plan();
    return html`
      <div class="choices">
        ${this.choice(
          "Show",
          "y",
          indexes.filter((i) => isNumber(this.grid.columns[i])),
        )}
        ${this.choice("against", "x", indexes)} ${this.choice("for each", "by", [NO_COLUMN, ...indexes])}
        <span class="muted">${labels > MAX_SERIES ? `the first ${MAX_SERIES} of ${count(labels)}` : ""}</span>
      </div>
      <weir-plot role="img" aria-label="A chart of the result" .spec=${spec}></weir-plot>`;
  }

  private choice(label: string, part: keyof typeof this.chosen, indexes: number[]): unknown {
    const choose = (event: Event) => {
      this.chosen[part] = Number((event.target as HTMLSelectElement).value);
      this.redraw();
    };
    return html`
      <label>${label}
        <select @change=${choose}>
          ${indexes.map((i) => html`<option value=${i} ?selected=${i === this.chosen[part]}>${this.nameOf(i)}</option>`)}
        </select>
      </label>`;
  }

  private nameOf(index: number): string {
    return this.grid.columns[index]?.name ?? "(nothing)";
  }

  private plan(): { spec: PlotSpec; labels: number } {
    const { x, y, by } = this.chosen;
    const { rows, columns } = this.grid;
    const column = columns[x];
    const kind = column && isTime(column) ? "time" : isNumber(column) ? "number" : "category";
    const labelOf = (row: (string | null)[]) => (by === NO_COLUMN ? this.nameOf(y) : (row[by] ?? "NULL"));
    const labels = [...new Set(rows.map(labelOf))];
    const drawn = new Set(labels.slice(0, MAX_SERIES));
    const names = [...new Set(rows.map((row) => row[x] ?? "NULL"))];
    const places = new Map(names.map((name, i) => [name, i]));
    const placeOf = (value: string | null) =>
      kind === "time"
        ? millisOf(value)
        : kind === "number"
          ? Number(value ?? NaN)
          : (places.get(value ?? "NULL") ?? NaN);
    const points: Point[] = rows
      .map((row) => ({ x: placeOf(row[x] ?? null), label: labelOf(row), y: Number(row[y] ?? NaN) }))
      .filter((point) => drawn.has(point.label) && Number.isFinite(point.x) && Number.isFinite(point.y));
    // Lines and bars would hide or misjoin rows that share a place.
    const repeats = new Set(points.map((point) => `${point.x} ${point.label}`)).size < points.length;
    const label = this.nameOf(x);
    const spec: PlotSpec = {
      points,
      x: kind === "category" ? { label, kind, names } : { label, kind },
      style: repeats ? "dots" : kind === "category" ? "bars" : "lines",
      height: 320,
    };
    return { spec, labels: labels.length };
  }
}
