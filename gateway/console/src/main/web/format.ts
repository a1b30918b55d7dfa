export const NONE = "–";

const whole = new Intl.NumberFormat("en");
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const count = (value: number): string => whole.format(value);
export const compact = (value: number): string => short.format(value);
export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

type Units = [name: string, size: number][];

const TIME_UNITS: Units = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
  ["ms", 1],
];
const BYTE_UNITS: Units = [
  ["GB", 1e9],
  ["MB", 1e6],
  ["kB", 1e3],
  ["B", 1],
];

function inUnits(value: number, units: Units, zero: string): string {
  const unit = units.find(([, size]) => Math.abs(value) >= size);
  if (!unit) return zero;
  const amount = value / unit[1];
  return `${count(Number(amount.toFixed(Math.abs(amount) < 10 ? 1 : 0)))} ${unit[0]}`;
}

export const duration = (millis: number | null): string =>
  millis === null ? NONE : inUnits(millis, TIME_UNITS, "0 s");
export const bytes = (size: number): string => inUnits(size, BYTE_UNITS, "0 B");

/** Reads a wall-clock time as if in UTC, so that the browser's own zone never shifts it. Unknown is before all times. */
export function millisOf(time: string | null): number {
  if (time === null || time === "-infinity") return -Infinity;
  if (time === "infinity") return Infinity;
  const iso = time.replace(" ", "T").replace(/(:\d\d(\.\d+)?)[+-][\d:]+$/, "$1");
  return Date.parse(iso.includes("T") ? `${iso}Z` : iso);
}

export function dateTime(millis: number): string {
  if (millis === Infinity) return "end of input";
  return Number.isFinite(millis) ? new Date(millis).toISOString().slice(0, 19).replace("T", " ") : NONE;
}

export function timeOfDay(millis: number): string {
  return Number.isFinite(millis) ? dateTime(millis).slice(11) : dateTime(millis);
}
