import { html } from "lit-html";
import type { Status } from "../api";

export const tableAddress = (name: string): string => `#${new URLSearchParams({ table: name })}`;

export const stateBadge = (status: Status): unknown => html`<span class="badge ${status.state}">${status.state}</span>`;

/** Why there is no newer output. */
export const explanation = (status: Status): string => status.error ?? status.waiting_for ?? "";
