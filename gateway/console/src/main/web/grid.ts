import { html } from "lit-html";
import type { Column, Grid } from "./api";

const NUMBER_TYPES = /^(int[248]|float[48]|numeric|(small|big)?serial)$/;
const LONGEST_CELL = 2000;

export const isNumber = (column: Column | undefined): boolean => NUMBER_TYPES.test(column?.type ?? "");
export const isTime = (column: Column): boolean => /^(timestamp|timestamptz|date)$/.test(column.type);

export function gridView(grid: Grid, label: string, rows = grid.rows): unknown {
  const alignment = grid.columns.map((column) => (isNumber(column) ? "number" : ""));
  return html`
    <div class="grid" role="region" aria-label=${label} tabindex="0">
      <table>
        <thead>
          <tr>${grid.columns.map((column, i) => html`<th class=${alignment[i]} title=${column.type}>${column.name}</th>`)}</tr>
        </thead>
        <tbody>
          ${rows.map((row) => html`<tr>${row.map((value, i) => html`<td class=${alignment[i]}>${cell(value)}</td>`)}</tr>`)}
        </tbody>
      </table>
    </div>`;
}

function cell(value: string | null): unknown {
  if (value === null) return html`<span class="null">NULL</span>`;
  return value.length > LONGEST_CELL ? `${value.slice(0, LONGEST_CELL)}…` : value;
}

export function downloadButton(grid: Grid, name: string): unknown {
  return html`<button class="quiet download" @click=${() => download(grid, name)}>Download CSV</button>`;
}

function download(grid: Grid, name: string): void {
  const lines = [
    grid.columns.map((column) => textField(column.name)),
    ...grid.rows.map((row) =>
      row.map((value, i) => (value === null ? "" : isNumber(grid.columns[i]) ? value : textField(value))),
    ),
  ];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob(
      lines.map((line) => `${line.join(",")}\r\n`),
      { type: "text/csv" },
    ),
  );
  link.download = `${name}.csv`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Spreadsheets run a cell that begins like a formula, quoted or not; an apostrophe before it keeps it text. */
function textField(text: string): string {
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}
