import { html, nothing } from "lit-html";
import type uPlot from "uplot";
import { api, type Chart, type Detail, type Problem, problemOf } from "../api";
import { count, counted, duration, millisOf, timeOfDay } from "../format";
import { problemView } from "../page";
import { MAX_SERIES, type PlotSpec, type Point } from "../plot";
import "../plot";
import { themeValue } from "../theme";

/** How far back the chart can reach. The second is the default. */
const REACH_IN_WINDOWS = [4, 12, 30, 120, 1000];
const REACH_IN_ROWS = [50, 200, 1000, 5000];
const LEAST_RANGE = 60_000;
const ROW_COUNT = "";
const HEADROOM = 44;

/** A table's results along event time, over the zones in which windows are final, correctable and open. */
export class TimeChart {
  private measure: string | undefined;
  private reachIndex = 1;
  private chart: Chart | undefined;
  private problem: Problem | undefined;

  constructor(private readonly reload: () => void) {}

  async load(table: Detail): Promise<() => void> {
    if (!table.materialized) return () => {};
    const outcome = await api.chart(table.name, this.measure, reachesOf(table)[this.reachIndex] ?? 1).catch(problemOf);
    return () => {
      if ("measures" in outcome) this.chart = outcome;
      this.problem = "measures" in outcome ? undefined : outcome;
    };
  }

  view(table: Detail): unknown {
    if (!table.materialized) return nothing;
    const chart = this.chart;
    return html`
      <section class="card" id="chart">
        <header>
          <h2>Results in event time</h2>
          <span class="muted">${chart && subtitle(chart)}</span>
          <span class="spacer"></span>
          ${chart?.data && this.controls(chart, table)}
        </header>
        ${problemView(this.problem)} ${chart && this.plotView(chart, table)}
      </section>`;
  }

  private controls(chart: Chart, table: Detail): unknown {
    const choose = (apply: (value: string) => void) => (event: Event) => {
      apply((event.target as HTMLSelectElement).value);
      this.reload();
    };
    const size = sizeOf(table);
    const labelOf = (reach: number) => (size ? duration(reach * size) : counted(reach, "row"));
    const setMeasure = choose((value) => {
      this.measure = value;
    });
    const setReach = choose((value) => {
      this.reachIndex = Number(value);
    });
    return html`
      <select aria-label="Measure" @change=${setMeasure}>
        ${[...chart.measures, ROW_COUNT].map(
          (name) => html`<option value=${name} ?selected=${name === chart.measure}>${nameOf(name)}</option>`,
        )}
      </select>
      <select aria-label="Time span" @change=${setReach}>
        ${reachesOf(table).map(
          (reach, i) => html`<option value=${i} ?selected=${i === this.reachIndex}>last ${labelOf(reach)}</option>`,
        )}
      </select>`;
  }

  private plotView(chart: Chart, table: Detail): unknown {
    if (!chart.data) return html`<p class="empty">These results have no time column to lay them along.</p>`;
    const points = chart.data.points
      .map(([time, label, value]) => ({
        x: millisOf(time),
        label: label || nameOf(chart.measure),
        y: Number(value ?? NaN),
      }))
      .filter((point) => Number.isFinite(point.x) && Number.isFinite(point.y));
    const xRange = rangeOf(points, table);
    if (!xRange) return html`<p class="empty">No results and no watermark yet.</p>`;
    const spec: PlotSpec = {
      points,
      x: { kind: "time", label: table.window_size ? "window end" : "time" },
      style: sizeOf(table) ? "lines" : "dots",
      longestStep: 1.5 * slideOf(points, table),
      height: 300,
      xRange,
      headroom: HEADROOM,
      under: (plot) => drawTime(plot, table),
    };
    return html`<weir-plot role="img" aria-label=${description(points, table)} .spec=${spec}></weir-plot>`;
  }
}

/** 0 unless the results are in windows of one size. */
const sizeOf = (table: Detail): number => (table.sessions ? 0 : (table.window_size ?? 0));
const reachesOf = (table: Detail): number[] => (sizeOf(table) ? REACH_IN_WINDOWS : REACH_IN_ROWS);
const nameOf = (measure: string): string => (measure === ROW_COUNT ? "result rows" : measure);

function subtitle(chart: Chart): string {
  if (!chart.data || !chart.by.length) return "";
  const some = chart.data.keys > MAX_SERIES ? `, the highest ${MAX_SERIES} of ${count(chart.data.keys)}` : "";
  return `by ${chart.by.join(" · ")}${some}`;
}

/** How far apart neighbouring windows end. A line must not cross a window in which its key had no rows. */
function slideOf(points: Point[], table: Detail): number {
  return Math.min(
    sizeOf(table),
    ...points.map((point, i) => point.x - (points[i - 1]?.x ?? point.x)).filter((step) => step > 0),
  );
}

/** Takes in the results, the zones' edges, and the window that is still open. */
function rangeOf(points: Point[], table: Detail): [number, number] | undefined {
  const slide = slideOf(points, table);
  const edges = [millisOf(table.final_through) - slide, millisOf(table.watermark) + slide];
  const times = [...points.map((point) => point.x), ...edges].filter(Number.isFinite);
  if (!times.length) return undefined;
  const from = Math.min(...times);
  const to = Math.max(...times);
  const range = to - from || LEAST_RANGE;
  return [from - range / 40, to + range / 14];
}

/** A window is drawn at its end, so the zone that its point lies in is the state that it is in. */
function zonesOf(table: Detail): { name: string; from: number; to: number }[] {
  const watermark = table.state === "finished" ? Infinity : millisOf(table.watermark);
  const final = table.state === "finished" ? Infinity : Math.min(millisOf(table.final_through), watermark);
  return [
    { name: "final", from: -Infinity, to: final },
    { name: "correctable", from: final, to: watermark },
    { name: "open", from: watermark, to: Infinity },
  ];
}

function description(points: Point[], table: Detail): string {
  const ends = [...new Set(points.map((point) => point.x))];
  const zones = zonesOf(table).map(
    ({ name, from, to }) => `${ends.filter((end) => end > from && end <= to).length} ${name}`,
  );
  return `Windows with results: ${zones.join(", ")}. Watermark: ${timeOfDay(millisOf(table.watermark))}.`;
}

function drawTime(plot: uPlot, table: Detail): void {
  const { ctx, bbox } = plot;
  const px = devicePixelRatio;
  const right = bbox.left + bbox.width;
  const bottom = bbox.top + bbox.height;
  const { min = 0, max = 0 } = plot.scales.x ?? {};
  const xOf = (time: number) => Math.round(plot.valToPos(Math.min(Math.max(time, min), max), "x", true));
  const strip = { top: bbox.top - 20 * px, height: 20 * px };
  const write = (text: string, x: number, y: number, color: string) => {
    ctx.fillStyle = themeValue(color);
    ctx.fillText(text, x, y);
  };

  ctx.save();
  ctx.font = `600 ${11.5 * px}px ${themeValue("sans")}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";

  for (const zone of zonesOf(table)) {
    const from = xOf(zone.from);
    const width = xOf(zone.to) - from;
    ctx.fillStyle = themeValue(`${zone.name}-wash`);
    ctx.fillRect(from, strip.top, width, bottom - strip.top);
    ctx.fillRect(from, strip.top, width, strip.height);
    if (ctx.measureText(zone.name).width + 4 * px < width) {
      write(zone.name, from + width / 2, strip.top + strip.height / 2, zone.name);
    }
  }

  const late = table.late_times.map(millisOf).filter((time) => time >= min && time <= max);
  ctx.fillStyle = themeValue("bad");
  for (const time of late) ctx.fillRect(xOf(time), bottom - 7 * px, 1.5 * px, 7 * px);

  const watermark = millisOf(table.watermark);
  const labelTop = strip.top - 12 * px;
  if (Number.isFinite(watermark)) {
    const label = `watermark ${timeOfDay(watermark)}`;
    const half = ctx.measureText(label).width / 2;
    write(label, Math.max(bbox.left + half, Math.min(xOf(watermark), right - half)), labelTop, "text");
    ctx.fillRect(xOf(watermark) - px, strip.top - 4 * px, 2 * px, bottom - strip.top + 4 * px);
  }
  if (late.length) {
    ctx.textAlign = "left";
    write("too-late rows", bbox.left + 6 * px, bottom - 16 * px, "bad");
  }
  ctx.restore();
}
