import { html } from "lit-html";
import { type Problem, problemOf, signIn } from "./api";
import { type Page, problemView, type Redraw } from "./page";

export class SignInPage implements Page {
  readonly title = "Sign in";
  private problem: Problem | undefined;

  constructor(private readonly redraw: Redraw) {}

  enter(): void {
    document.querySelector("input")?.focus();
  }

  leave(): void {}

  view(): unknown {
    return html`
      <form class="card sign-in" @submit=${(event: SubmitEvent) => this.submit(event)}>
        <h1>Sign in</h1>
        <p class="muted">Use a PostgreSQL role. You will see what it has been granted.</p>
        <label>Role <input name="role" required autocomplete="username" autocapitalize="none" spellcheck="false"></label>
        <label>Password <input name="password" type="password" required autocomplete="current-password"></label>
        ${problemView(this.problem)}
        <button class="primary">Sign in</button>
      </form>`;
  }

  private async submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    try {
      await signIn(String(form.get("role")), String(form.get("password")));
    } catch (error) {
      this.problem = problemOf(error);
      this.redraw();
    }
  }
}
