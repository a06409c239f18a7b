import type { ComponentChildren, VNode } from "preact";

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

export function Masthead({ children }: { children?: ComponentChildren }): VNode {
  return (
    <header class="masthead">
      <span class="wordmark">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <circle cx="10" cy="13" r="8.5" class="ring" />
          <circle cx="10" cy="13" r="3.5" class="dots-in" />
          <circle cx="21" cy="4" r="2.2" class="dots-out" />
        </svg>
        sitecarve
      </span>
      {children}
      <button class="theme" onClick={switchTheme} aria-label="Switch between light and dark" title="Light or dark">
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
          <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
        </svg>
      </button>
    </header>
  );
}
