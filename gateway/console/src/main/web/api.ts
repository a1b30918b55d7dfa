/** The server's answers. Times are wall-clock text in the job's zone, and durations are milliseconds. */

export interface Problem {
  message: string;
  detail?: string | null;
  hint?: string | null;
}

export interface Column {
  name: string;
  type: string;
}

export interface Grid {
  columns: Column[];
  rows: (string | null)[][];
  truncated: boolean;
}

export interface Result {
  from: number;
  to: number;
  grid: Grid | null;
  changedRows: number;
  notices: string[];
  millis: number;
}

export interface Failure {
  from: number;
  to: number;
  /** -1 if the problem is about the whole statement. */
  at: number;
  problem: Problem;
}

export interface Report {
  results: Result[];
  failure: Failure | null;
  inTransaction: boolean;
}

export interface Relation {
  schema: string;
  name: string;
  columns: Column[];
}

export interface Status {
  name: string;
  state: "running" | "suspended" | "finished" | "failed";
  materialized: boolean;
  live: boolean;
  watermark: string | null;
  final_through: string | null;
  lag: number | null;
  window_size: number | null;
  allowed_lateness: number;
  sessions: boolean;
  rows_in: number;
  rows_corrected: number;
  rows_too_late: number;
  rows_rejected: number;
  state_bytes: number;
  waiting_for: string | null;
  error: string | null;
  notices: string[];
}

export interface Partition {
  source: string;
  partition: string;
  watermark: string | null;
  idle: boolean;
  unread: number;
}

export interface Bucket {
  source: string;
  delay: number | null;
  behind: number;
  rows: number;
}

export interface Detail extends Status {
  partitions: Partition[];
  disorder: Bucket[];
  late_times: string[];
}

export interface Chart {
  measures: string[];
  /** Empty for the number of result rows. */
  measure: string;
  by: string[];
  data: { keys: number; points: [time: string | null, label: string, value: number | string | null][] } | null;
}

export type RowKind = "results" | "late-rows" | "rejected-rows";
export type Action = "REFRESH" | "SUSPEND" | "RESUME";

class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.problem : { message: "Weir is not answering.", detail: String(error) };
}

let sessionChanged = (): void => {};

export function onSessionChange(listener: () => void): void {
  sessionChanged = listener;
}

export function currentRole(): string | null {
  return sessionStorage.getItem("token") && sessionStorage.getItem("role");
}

export async function signIn(role: string, password: string): Promise<void> {
  const { token } = await call<{ token: string }>("POST", "session", { role, password });
  // A draft survives the end of a session, but only for the role that wrote it.
  if (sessionStorage.getItem("role") !== role) sessionStorage.clear();
  sessionStorage.setItem("token", token);
  sessionStorage.setItem("role", role);
  sessionChanged();
}

export async function signOut(): Promise<void> {
  await call("DELETE", "session").catch(problemOf);
  sessionStorage.clear();
  sessionChanged();
}

async function call<T>(method: string, path: string, body?: object): Promise<T> {
  const token = sessionStorage.getItem("token");
  const response = await fetch(`api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: body ? JSON.stringify(body) : null,
  });
  if (response.ok) return response.json();
  if (response.status === 401 && token && token === sessionStorage.getItem("token")) {
    sessionStorage.removeItem("token");
    sessionChanged();
  }
  throw new Refusal(await response.json());
}

const get = <T>(path: string, parameters: Record<string, string> = {}) =>
  call<T>("GET", `${path}?${new URLSearchParams(parameters)}`);

export const api = {
  run: (sql: string) => call<Report>("POST", "run", { sql }),
  cancel: () => call<object>("POST", "cancel"),
  act: (name: string, action: Action) => call<Report>("POST", "action", { name, action }),
  catalog: () => get<Relation[]>("catalog"),
  tables: () => get<Status[]>("tables"),
  table: (name: string) => get<Detail>("table", { name }),
  rows: (name: string, kind: RowKind) => get<Grid>(kind, { name }),
  /** Without a measure the server picks one. `reach` counts window sizes, or rows where windows have no one size. */
  chart: (name: string, measure: string | undefined, reach: number) =>
    get<Chart>("chart", { name, reach: String(reach), ...(measure === undefined ? {} : { measure }) }),
};
