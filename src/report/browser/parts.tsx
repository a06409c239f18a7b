// The parts that reports of every kind are built from.
import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { groupBy } from "../../run/collections.js";
import type { Warning } from "../../run/run.js";
import { counted } from "../../run/wording.js";
import { count } from "./text.js";

/** The warnings that are shown at once. More would push the result, or a rarer warning, off the screen. */
const FEW_WARNINGS = 3;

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

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

interface FigureProps {
  name: string;
  value: number | string;
  alert?: boolean;
  children?: ComponentChildren;
}

/** A large number under its name, for a `dl.figures`. */
export function Figure({ name, value, alert, children }: FigureProps): VNode {
  return (
    <div class={alert ? "alert" : ""}>
      <dt>{name}</dt>
      <dd class="value">{typeof value === "number" ? count(value) : value}</dd>
      {children && <dd>{children}</dd>}
    </div>
  );
}

/** What the run printed on standard error. */
export function Warnings({ warnings }: { warnings: readonly Warning[] }): VNode | null {
  if (warnings.length === 0) return null;
  return (
    <details class="card warnings" open={warnings.length <= FEW_WARNINGS}>
      <summary>{counted(warnings.length, "warning")} from the run</summary>
      {Array.from(groupBy(warnings, ({ code }) => code).values(), (alike) => (
        <>
          <WarningList warnings={alike.slice(0, FEW_WARNINGS)} />
          {alike.length > FEW_WARNINGS && (
            <details>
              <summary>{count(alike.length - FEW_WARNINGS)} more like this</summary>
              <WarningList warnings={alike.slice(FEW_WARNINGS)} />
            </details>
          )}
        </>
      ))}
    </details>
  );
}

function WarningList({ warnings }: { warnings: readonly Warning[] }): VNode {
  return (
    <ul>
      {warnings.map(({ code, message, file, offset }) => (
        <li>
          <bdi>
            {file !== undefined && `${file}${offset === undefined ? "" : `, offset ${offset}`}: `}
            {message}
          </bdi>{" "}
          <code class="quiet">{code}</code>
        </li>
      ))}
    </ul>
  );
}

/** An element's width in pixels, kept up to date; 0 until it is on the page. */
export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}
