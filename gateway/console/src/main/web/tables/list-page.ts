import { html } from "lit-html";
import { api, type Status } from "../api";
import { count, duration } from "../format";
import { type Page, Poller, problemView, type Redraw } from "../page";
import { explanation, stateBadge, tableAddress } from "./status";

export class ListPage implements Page {
  readonly title = "Tables";
  private tables: Status[] | undefined;
  private readonly poller: Poller;

  constructor(redraw: Redraw) {
    this.poller = new Poller(async () => {
      const tables = await api.tables();
      return () => {
        this.tables = tables;
      };
    }, redraw);
  }

  enter(): void {
    void this.poller.now();
  }

  leave(): void {
    this.poller.stop();
  }

  view(): unknown {
    return html`
      <div class="page">
        <h1>Materialized tables</h1>
        ${problemView(this.poller.problem)}
        ${this.tables && (this.tables.length ? listView(this.tables) : emptyView())}
      </div>`;
  }
}

function emptyView(): unknown {
  return html`
    <p class="card empty">
      There are none that this role can see. Create one in the <a href="#sql">SQL editor</a>, or start Weir with
      <code>weir demo</code>.
    </p>`;
}

function listView(tables: Status[]): unknown {
  const figures = ["Lag", "Rows in", "Corrected", "Too late", "Rejected"];
  return html`
    <div class="card list">
      <table id="tables">
        <thead>
          <tr><th>Name</th><th>State</th>${figures.map((name) => html`<th class="number">${name}</th>`)}<th>Waiting for</th></tr>
        </thead>
        <tbody>${tables.map(rowView)}</tbody>
      </table>
    </div>`;
}

function rowView(table: Status): unknown {
  const figure = (rows: number, tone: string) => html`<td class="number ${rows ? tone : "muted"}">${count(rows)}</td>`;
  return html`
    <tr>
      <th scope="row"><a href=${tableAddress(table.name)}>${table.name}</a></th>
      <td>${stateBadge(table)}</td>
      <td class="number">${duration(table.lag)}</td>
      ${figure(table.rows_in, "")} ${figure(table.rows_corrected, "warm")} ${figure(table.rows_too_late, "bad")}
      ${figure(table.rows_rejected, "bad")}
      <td class="sentence ${table.error ? "bad" : "muted"}">${explanation(table)}</td>
    </tr>`;
}
