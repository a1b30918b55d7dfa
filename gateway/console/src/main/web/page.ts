import { html, nothing } from "lit-html";
import { type Problem, problemOf } from "./api";

export type Redraw = () => void;

export interface Page {
  readonly title: string;
  view(): unknown;
  /** Called once it is on the screen. */
  enter(): void;
  leave(): void;
}

const LEAST_PAUSE = 1000;

/** Loads again and again while its page is in view. A slow load is repeated less often, to spare the database. */
export class Poller {
  problem: Problem | undefined;
  private timer = 0;
  private round = 0;

  /** `load` returns how to apply what it loaded, which is skipped if a newer load has begun since. */
  constructor(
    private readonly load: () => Promise<() => void>,
    private readonly redraw: Redraw,
  ) {}

  async now(): Promise<void> {
    this.stop();
    const round = this.round;
    const began = performance.now();
    const outcome = await this.load().then((apply) => ({ apply }), problemOf);
    if (round !== this.round) return;
    if ("apply" in outcome) outcome.apply();
    this.problem = "apply" in outcome ? undefined : outcome;
    this.redraw();
    this.schedule(Math.max(LEAST_PAUSE, 3 * (performance.now() - began)));
  }

  stop(): void {
    this.round++;
    clearTimeout(this.timer);
  }

  private schedule(pause: number): void {
    this.timer = setTimeout(() => (document.hidden ? this.schedule(LEAST_PAUSE) : this.now()), pause);
  }
}

export function problemView(problem: Problem | undefined): unknown {
  if (!problem) return nothing;
  return html`
    <div class="problem" role="alert">
      <strong>${problem.message}</strong>
      ${problem.detail && html`<p>${problem.detail}</p>`}
      ${problem.hint && html`<p class="hint">${problem.hint}</p>`}
    </div>`;
}
