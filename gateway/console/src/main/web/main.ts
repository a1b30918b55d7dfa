import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/tables.css";
import "./styles/sql.css";
import { html, render } from "lit-html";
import { currentRole, onSessionChange, signOut } from "./api";
import type { Page } from "./page";
import { SignInPage } from "./sign-in";
import { SqlPage } from "./sql/sql-page";
import { ListPage } from "./tables/list-page";
import { TablePage } from "./tables/table-page";
import { isDark, onThemeChange, toggleTheme } from "./theme";

/** Outlives a visit to the other pages, with its results and any running script. */
let sqlPage: SqlPage | undefined;
let page: Page | undefined;

function pageForAddress(): Page {
  if (!currentRole()) {
    sqlPage = undefined;
    return new SignInPage(draw);
  }
  const address = new URLSearchParams(location.hash.slice(1));
  const table = address.get("table");
  if (table !== null) return new TablePage(draw, table, page instanceof TablePage ? page.tables : []);
  if (!address.has("sql")) return new ListPage(draw);
  sqlPage ??= new SqlPage(draw);
  return sqlPage;
}

function navigate(): void {
  page?.leave();
  page = pageForAddress();
  document.title = `${page.title} · Weir`;
  draw();
  document.querySelector("main")?.focus({ preventScroll: true });
  page.enter();
}

function draw(): void {
  const role = currentRole();
  const inEditor = page === sqlPage;
  render(
    html`
      <header class="top">
        <span class="brand"><img src="icon.svg" alt="" width="24" height="24">Weir</span>
        ${
          role &&
          html`
            <nav aria-label="Pages">
              <a href="#" aria-current=${inEditor ? "false" : "page"}>Tables</a>
              <a href="#sql" aria-current=${inEditor ? "page" : "false"}>SQL</a>
            </nav>`
        }
        <span class="spacer"></span>
        ${role && html`<span class="muted" id="role">${role}</span>`}
        <button class="quiet" id="theme" @click=${toggleTheme}>${isDark() ? "Light" : "Dark"} theme</button>
        ${role && html`<button class="quiet" id="sign-out" @click=${signOut}>Sign out</button>`}
      </header>
      <main tabindex="-1">${page?.view()}</main>`,
    document.body,
  );
}

addEventListener("hashchange", navigate);
onSessionChange(navigate);
onThemeChange(draw);
navigate();
