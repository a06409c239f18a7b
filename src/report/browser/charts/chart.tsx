import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useWidth } from "../parts.js";
import { Downloads, TableView, type DataTable } from "./data-table.js";
import { pageSvg, PAPER_WIDTH, svgFile, type Drawing } from "./drawing.js";

interface Props {
  /** What the section around the chart is of. The screen says so once; a file or a printed sheet must say it itself. */
  subject?: string;
  title: string;
  caption: string;
  draw: (width: number) => Drawing;
  /** The figures that are drawn. */
  table: DataTable;
  wide?: boolean;
}

/** A plot that is drawn again to fit its place, on the screen or on paper. */
export function Chart({ subject, title, caption, draw, table, wide }: Props): VNode {
  const fullTitle = subject === undefined ? title : `${subject}: ${title}`;
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  useLayoutEffect(() => {
    const drawAt = (wanted: number): void => {
      if (!frame.current || wanted === 0) return;
      const svg = pageSvg(draw(wanted), wanted);
      svg.setAttribute("role", "img");
      svg.setAttribute("aria-label", fullTitle);
      frame.current.replaceChildren(svg);
      if (svg.width.baseVal.value > wanted) frame.current.tabIndex = 0;
      else frame.current.removeAttribute("tabindex");
    };
    drawAt(width);
    // A browser lays out the printed page without telling a ResizeObserver.
    const listening = new AbortController();
    addEventListener("beforeprint", () => drawAt(PAPER_WIDTH), listening);
    addEventListener("afterprint", () => drawAt(width), listening);
    return () => listening.abort();
  }, [fullTitle, draw, width]);
  return (
    <figure class={wide ? "chart wide" : "chart"}>
      <figcaption>
        <h3>
          {subject !== undefined && <span class="print-only">{subject}: </span>}
          {title}
        </h3>
        <Downloads title={fullTitle} table={table} svg={() => svgFile(fullTitle, caption, draw(PAPER_WIDTH))} />
        <p>{caption}</p>
      </figcaption>
      <div ref={frame} class="scrolls" />
      <AsTable title={fullTitle} table={table} />
    </figure>
  );
}

/** The chart for those who cannot see it or point at it. It is built when opened, as a report may have hundreds. */
function AsTable({ title, table }: { title: string; table: DataTable }): VNode {
  const isOpen = useSignal(false);
  return (
    <details onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}>
      <summary aria-label={`As a table: ${title}`}>As a table</summary>
      {isOpen.value && <TableView title={title} table={table} />}
    </details>
  );
}
