import uPlot from "uplot";
import { compact, count, dateTime, NONE } from "./format";
import { isDark, themeValue } from "./theme";

export interface Point {
  x: number;
  label: string;
  y: number;
}

export interface PlotSpec {
  /** Points with one label make one series. Two at the same x are both drawn. */
  points: Point[];
  x: { label: string; kind: "time" | "number" } | { label: string; kind: "category"; names: string[] };
  style: "lines" | "dots" | "bars";
  /** Lines are not drawn between points further apart than this. */
  longestStep?: number;
  height: number;
  xRange?: [number, number];
  /** Room above the data, for what `under` draws there. */
  headroom?: number;
  under?: (plot: uPlot) => void;
}

export const MAX_SERIES = 6;

/** A uPlot chart that follows its `spec`, its own width and the theme. */
class PlotElement extends HTMLElement {
  private plot: uPlot | undefined;
  private current: PlotSpec | undefined;
  private layout = "";
  private readonly resizing = new ResizeObserver(() => this.update());

  set spec(spec: PlotSpec) {
    this.current = spec;
    this.update();
  }

  connectedCallback(): void {
    this.resizing.observe(this);
  }

  disconnectedCallback(): void {
    this.resizing.disconnect();
    this.plot?.destroy();
    this.plot = undefined;
  }

  private update(): void {
    const spec = this.current;
    if (!spec || !this.isConnected) return;
    const labels = [...new Set(spec.points.map((point) => point.label))].sort();
    const data = aligned(spec.points, labels);
    const layout = JSON.stringify([labels, spec.x, spec.style, spec.height, this.clientWidth, isDark()]);
    if (this.plot && layout === this.layout) {
      this.plot.setData(data);
      return;
    }
    this.layout = layout;
    this.plot?.destroy();
    this.plot = new uPlot(
      options(() => this.current ?? spec, labels, this.clientWidth),
      data,
      this,
    );
  }
}

customElements.define("weir-plot", PlotElement);

/** uPlot wants one row for each x. A series that lacks a point there is undefined, which draws no gap. */
function aligned(points: Point[], labels: string[]): uPlot.AlignedData {
  const xs: number[] = [];
  const ys = labels.map((): (number | undefined)[] => []);
  for (const point of points.toSorted((a, b) => a.x - b.x)) {
    const series = ys[labels.indexOf(point.label)] ?? [];
    if (xs.at(-1) !== point.x || series[xs.length - 1] !== undefined) xs.push(point.x);
    series[xs.length - 1] = point.y;
  }
  return [xs, ...(ys.length ? ys : [[]]).map((series) => xs.map((_, i) => series[i]))];
}

function options(spec: () => PlotSpec, labels: string[], width: number): uPlot.Options {
  const { x, style, height, headroom } = spec();
  const axis: uPlot.Axis = {
    stroke: themeValue("muted"),
    font: `12px ${themeValue("sans")}`,
    grid: { stroke: themeValue("gridline"), width: 1 },
    ticks: { show: false },
  };
  const nameOf = (value: number) =>
    x.kind === "category" ? (x.names[value] ?? "") : x.kind === "time" ? dateTime(value) : count(value);
  return {
    width,
    height,
    ms: 1,
    tzDate: (millis) => uPlot.tzDate(new Date(millis), "Etc/UTC"),
    padding: [headroom ?? 12, 16, 0, 0],
    legend: { markers: { width: 5 } },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: {
      x: { time: x.kind === "time", range: (_, min, max) => spec().xRange ?? xRange(min, max, style === "bars") },
      y: { range: (_, min, max) => uPlot.rangeNum(Math.min(0, min ?? 0), Math.max(0, max ?? 1) || 1, 0.1, true) },
    },
    axes: [
      { ...axis, space: 80, ...xTicks(x, nameOf) },
      { ...axis, size: 52, values: (_, ticks) => ticks.map(compact) },
    ],
    series: [
      { label: x.label, value: (_, value) => (value === null ? NONE : nameOf(value)) },
      ...(labels.length ? labels : [""]).map((label, i) => seriesOf(label, i, labels.length, spec)),
    ],
    hooks: { drawClear: [(plot) => spec().under?.(plot)] },
  };
}

function xRange(min: number, max: number, bars: boolean): [number, number] {
  const margin = bars || min === max ? 0.6 : 0;
  return [min - margin, max + margin];
}

function xTicks(x: PlotSpec["x"], nameOf: (value: number) => string): uPlot.Axis {
  if (x.kind === "number") return { values: (_, ticks) => ticks.map(compact) };
  if (x.kind === "category") {
    return {
      grid: { show: false },
      incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000],
      values: (_, ticks) => ticks.map((tick) => nameOf(tick).slice(0, 14)),
    };
  }
  // Each row: the least step, the usual label, then the labels where the year, month or day changes.
  const day = "\n{YYYY}-{MM}-{DD}";
  const stamps = (step: number, label: string) => [step, label, day, null, day, null, null, null, 1];
  return {
    size: 44,
    values: [
      [86_400_000, "{YYYY}-{MM}-{DD}", null, null, null, null, null, null, 1],
      stamps(60_000, "{HH}:{mm}"),
      stamps(1000, "{HH}:{mm}:{ss}"),
      stamps(1, "{HH}:{mm}:{ss}.{fff}"),
    ],
  };
}

function seriesOf(label: string, index: number, total: number, spec: () => PlotSpec): uPlot.Series {
  const { style } = spec();
  const color = themeValue(`series-${index % MAX_SERIES}`);
  const common: uPlot.Series = { label, stroke: color, value: (_, value) => (value == null ? NONE : count(value)) };
  if (style === "lines") {
    const gaps: uPlot.Series.GapsRefiner = (plot, series) => gapsOf(plot, series, spec().longestStep ?? Infinity);
    return { ...common, width: 1.75, gaps, points: { show: true, size: 4.5, fill: color } };
  }
  if (style === "dots") return { ...common, paths: () => null, points: { show: true, size: 6, fill: color } };
  const barWidth = 0.8 / total;
  const paths = uPlot.paths.bars?.({
    disp: {
      x0: { unit: 1, values: (plot) => Array.from(plot.data[0], (x) => x - 0.4 + index * barWidth) },
      size: { unit: 1, values: () => [barWidth] },
    },
  });
  return { ...common, paths, fill: color, points: { show: false } };
}

function gapsOf(plot: uPlot, series: number, longestStep: number): uPlot.Series.Gaps {
  const xs = Array.from(plot.data[0]).filter((_, i) => plot.data[series]?.[i] !== undefined);
  return xs.flatMap((x, i): uPlot.Series.Gaps => {
    const previous = xs[i - 1] ?? x;
    return x - previous > longestStep ? [[plot.valToPos(previous, "x", true), plot.valToPos(x, "x", true)]] : [];
  });
}
