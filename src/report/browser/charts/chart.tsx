import { plot, type PlotOptions } from "@observablehq/plot";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useWidth } from "../use-width.js";

interface Props {
  title: string;
  /** Goes under the title. */
  children?: ComponentChildren;
  draw: (width: number) => PlotOptions;
}

/** A plot that is drawn again to fit its place. Its colours are the page's variables, so it follows the theme. */
export function Chart({ title, children, draw }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  useLayoutEffect(() => {
    if (width > 0) frame.current?.replaceChildren(plot({ width, ariaLabel: title, ...draw(width) }));
  }, [title, draw, width]);
  return (
    <figure class="chart">
      <figcaption>
        <h3>{title}</h3>
        <p class="quiet">{children}</p>
      </figcaption>
      <div ref={frame} />
    </figure>
  );
}
