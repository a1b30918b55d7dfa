const systemDark = matchMedia("(prefers-color-scheme: dark)");
let themeChanged = (): void => {};

export function isDark(): boolean {
  return (localStorage.getItem("theme") ?? (systemDark.matches ? "dark" : "light")) === "dark";
}

/** Going back to the system's theme follows the system again. */
export function toggleTheme(): void {
  if (isDark() === systemDark.matches) localStorage.setItem("theme", isDark() ? "light" : "dark");
  else localStorage.removeItem("theme");
  apply();
}

export function onThemeChange(listener: () => void): void {
  themeChanged = listener;
}

/** The value of one of the style sheet's variables, for drawing on a canvas. */
export function themeValue(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function apply(): void {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  themeChanged();
}

systemDark.addEventListener("change", apply);
apply();
