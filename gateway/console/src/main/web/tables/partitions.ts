import { html } from "lit-html";
import type { Detail, Partition } from "../api";
import { count, dateTime, duration, millisOf, timeOfDay } from "../format";

/** The shortest bar, as a share of the track, so that the slowest partition still has one. */
const LEAST_SHARE = 0.25;
/** Gaps below this look small, however close together the partitions are. */
const LEAST_SPREAD = 30_000;

/** Each partition's watermark. The job's is the least of those that are not idle. */
export function partitionsView(table: Detail): unknown {
  const times = table.partitions.map(timeOf).filter(Number.isFinite);
  const newest = Math.max(...times);
  const spread = Math.max(newest - Math.min(...times), LEAST_SPREAD);
  const holding = holdingBack(table);
  const partitions = holding ? [holding, ...table.partitions.filter((other) => other !== holding)] : table.partitions;
  // A few keep their places; among many, the one that matters comes first.
  const shown = partitions.length > 6 ? partitions : table.partitions;

  const rowView = (partition: Partition) => {
    const time = timeOf(partition);
    const behind = newest - time;
    const share = Number.isFinite(time) ? 1 - ((1 - LEAST_SHARE) * behind) / spread : time > 0 ? 1 : 0;
    const role = partition === holding ? "holding" : partition.idle ? "idle" : "";
    const notes = [
      time === -Infinity && "no rows yet",
      Number.isFinite(behind) && behind >= 1000 && `${duration(behind)} behind the newest`,
      partition.unread > 0 && `${count(partition.unread)} unread`,
    ];
    return html`
      <li class=${role}>
        <span class="name">${nameOf(partition, table)}</span>
        ${role && html`<span class="badge ${role}">${role === "idle" ? "idle" : "holds time back"}</span>`}
        <span class="time" title=${dateTime(time)}>${timeOfDay(time)}</span>
        <span class="track"><span style="width: ${100 * share}%"></span></span>
        <span class="note">${notes.filter(Boolean).join(" · ")}</span>
      </li>`;
  };

  return html`
    <section class="card" id="partitions">
      <header><h2>Partitions</h2><span class="muted">and their watermarks</span></header>
      ${shown.length ? html`<ul class="partitions" tabindex="0">${shown.map(rowView)}</ul>` : html`<p class="empty">None has been read yet.</p>`}
    </section>`;
}

const timeOf = (partition: Partition): number => millisOf(partition.watermark);

/** None is picked out unless another is ahead of it. */
function holdingBack(table: Detail): Partition | undefined {
  if (table.state === "finished") return undefined;
  const slowest = table.partitions
    .filter((partition) => !partition.idle)
    .reduce<Partition | undefined>((least, next) => (least && timeOf(least) <= timeOf(next) ? least : next), undefined);
  return slowest && table.partitions.some((other) => timeOf(other) > timeOf(slowest)) ? slowest : undefined;
}

function nameOf(partition: Partition, table: Detail): string {
  const alone = table.partitions.every((other) => other === partition || other.source !== partition.source);
  return alone ? partition.source : `${partition.source} · ${partition.partition}`;
}
