import { html, nothing, svg } from "lit-html";
import type { Bucket, Detail } from "../api";
import { compact, count, counted, duration } from "../format";

const WIDTH = 360;
const HEIGHT = 190;
const PLOT = { left: 36, right: WIDTH - 6, top: 36, bottom: HEIGHT - 22 };
const TICKS = [10, 100, 1000, 10_000, 60_000, 600_000, 3_600_000, 86_400_000, 2_592_000_000];
/** Below this share of the delay nobody needs the detail, so those rows are only counted. */
const LEAST_SHARE_OF_DELAY = 1 / 64;

interface Bar {
  from: number;
  to: number;
  rows: number;
}

/** How far behind their partition's newest row the rows were, against the declared delay and lateness. */
export function latenessView(table: Detail): unknown {
  const delays = [...new Set(table.disorder.map((bucket) => bucket.delay))].sort((a, b) => (b ?? 0) - (a ?? 0));
  const none = table.live ? "No rows have arrived yet." : "Input that is read once has no late rows.";
  return html`
    <section class="card" id="lateness">
      <header><h2>How late rows arrive</h2><span class="muted">behind the newest</span></header>
      ${delays.length ? nothing : html`<p class="empty">${none}</p>`}
      ${delays.map((delay) => {
        const buckets = table.disorder.filter((bucket) => bucket.delay === delay);
        const bars = barsOf(buckets);
        return html`
          ${delays.length > 1 ? html`<h3>${[...new Set(buckets.map((bucket) => bucket.source))].join(", ")}</h3>` : nothing}
          ${bars.some((bar) => bar.from > 0) ? histogram(bars, delay, table.allowed_lateness) : nothing}
          <p class="summary">${summary(bars)}</p>`;
      })}
    </section>`;
}

/** A bucket holds the times that share its three leading bits. */
function barsOf(buckets: Bucket[]): Bar[] {
  const rows = new Map<number, number>();
  for (const bucket of buckets) rows.set(bucket.behind, (rows.get(bucket.behind) ?? 0) + bucket.rows);
  return [...rows]
    .map(([from, rows]) => ({ from, to: from + 2 ** Math.max(0, Math.floor(Math.log2(from)) - 2), rows }))
    .sort((a, b) => a.from - b.from);
}

function summary(bars: Bar[]): string {
  const total = bars.reduce((sum, bar) => sum + bar.rows, 0);
  const inOrder = bars.find((bar) => bar.from === 0)?.rows ?? 0;
  if (inOrder === total) return `All ${counted(total, "row")} came in order.`;
  let seen = 0;
  const nearlyAll = bars.find((bar) => {
    seen += bar.rows;
    return seen >= 0.99 * total;
  });
  const share = `${Math.floor((100 * inOrder) / total)}% of ${counted(total, "row")} came in order`;
  const last = bars.at(-1);
  const most = nearlyAll?.from && nearlyAll !== last ? ` 99% were within about ${duration(nearlyAll.to)}.` : "";
  return `${share}.${most} The latest was about ${duration(last?.to ?? 0)} behind.`;
}

/** Both scales are logarithmic, since the rows that matter are the few far out. */
function histogram(all: Bar[], delay: number | null, lateness: number): unknown {
  const limit = (delay ?? 0) + lateness;
  const bars = all.filter((bar) => bar.from > 0 && bar.from >= (delay ?? 0) * LEAST_SHARE_OF_DELAY);
  const least = Math.min(bars[0]?.from ?? 100, (delay || limit || 1000) / 8);
  const most = Math.max((bars.at(-1)?.to ?? 10_000) * 1.2, limit * 4);
  const tallest = Math.max(10, ...bars.map((bar) => bar.rows));
  const x = (millis: number) =>
    PLOT.left +
    ((PLOT.right - PLOT.left) * Math.log(Math.min(Math.max(millis, least), most) / least)) / Math.log(most / least);
  const y = (rows: number) => PLOT.bottom - ((PLOT.bottom - PLOT.top - 4) * Math.log(2 * rows)) / Math.log(2 * tallest);

  const zones =
    delay === null
      ? []
      : [
          { name: "open", from: 0, to: delay },
          { name: "correctable", from: delay, to: limit },
          { name: "late", from: limit, to: Infinity },
        ];
  const zoneOf = (bar: Bar) => zones.find((zone) => bar.from <= zone.to)?.name ?? "open";
  const marker = (at: number, label: string, line: number) => {
    const leftward = x(at) > WIDTH / 3;
    return svg`
      <line class="marker" x1=${x(at)} x2=${x(at)} y1=${line - 9} y2=${PLOT.bottom} />
      <text class="marker" x=${x(at) + (leftward ? -5 : 5)} y=${line} text-anchor=${leftward ? "end" : "start"}>${label}</text>`;
  };
  const powers = Array.from({ length: Math.floor(Math.log10(tallest)) + 1 }, (_, power) => 10 ** power);

  return html`
    <svg class="histogram" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Rows by how far behind they arrived">
      ${zones.map(
        (zone) =>
          svg`<rect class="zone ${zone.name}" x=${x(zone.from)} width=${x(zone.to) - x(zone.from)} y=${PLOT.top} height=${PLOT.bottom - PLOT.top} />`,
      )}
      ${powers.map(
        (rows) => svg`
          <line x1=${PLOT.left} x2=${PLOT.right} y1=${y(rows)} y2=${y(rows)} />
          <text x=${PLOT.left - 6} y=${y(rows) + 4} text-anchor="end">${compact(rows)}</text>`,
      )}
      ${TICKS.filter((tick) => tick >= least && tick <= most / 1.3).map(
        (tick) => svg`<text x=${x(tick)} y=${HEIGHT - 6} text-anchor="middle">${duration(tick)}</text>`,
      )}
      ${bars.map(
        (bar) => svg`
          <rect class="bar ${zoneOf(bar)}" x=${x(bar.from)} width=${Math.max(1, x(bar.to) - x(bar.from) - 0.8)}
                y=${y(bar.rows)} height=${PLOT.bottom - y(bar.rows)}>
            <title>${count(bar.rows)} from ${duration(bar.from)} to ${duration(bar.to)} behind</title>
          </rect>`,
      )}
      ${delay === null ? nothing : marker(delay, `delay ${duration(delay)}`, 28)}
      ${delay !== null && lateness ? marker(limit, `+ lateness ${duration(lateness)}`, 12) : nothing}
    </svg>`;
}
