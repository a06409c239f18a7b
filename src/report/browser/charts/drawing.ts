// Turns a chart into one SVG with its legend, for the page or for a file.
import { dot, link, plot, text, type Markish, type PlotOptions, type SymbolName } from "@observablehq/plot";
import { FONT_FAMILY, LINE_HEIGHT, PLAIN, textHeight, textWidth, TITLE, wrapped, type Font } from "./text-layout.js";

/** A chart at one width. Its colours are the page's variables, so it follows the theme. */
export interface Drawing {
  /** It may be wider than was asked for, if it cannot be read otherwise. */
  plot: PlotOptions;
  legend: readonly LegendEntry[];
}

export interface LegendEntry {
  label: string;
  colour: string;
  symbol?: SymbolName;
  hollow?: boolean;
  line?: "solid" | "dashed";
}

export const DASHES = "5 3";

/** In pixels, as are those below: what fits between the margins of A4 and of Letter. */
export const PAPER_WIDTH = 680;
const FILE_MARGIN = 10;
const GAP = 8;

/** For a plot whose marks are placed in pixels. */
const BLANK: PlotOptions = { margin: 0, x: { type: "identity", axis: null }, y: { type: "identity", axis: null } };

/** The plot with its legend under it. */
export function pageSvg(drawing: Drawing, width: number): SVGSVGElement {
  const full = drawing.plot.width ?? width;
  return stacked([drawing.plot, legendPlot(drawing.legend, full)], full, 0);
}

/** A file that needs nothing from the page: it has its title and caption, and plain colours on white. */
export function svgFile(title: string, caption: string, drawing: Drawing): string {
  const width = drawing.plot.width ?? PAPER_WIDTH;
  const heading = [paragraph(title, width, TITLE), paragraph(caption, width, PLAIN)];
  const svg = stacked([...heading, drawing.plot, legendPlot(drawing.legend, width)], width, FILE_MARGIN);
  const name = svgElement("title", {});
  name.textContent = title;
  svg.prepend(name, svgElement("rect", { width: "100%", height: "100%", fill: "#fff" }));
  fixColours(svg);
  // XML has no way to write most control characters, which a folder's name may hold.
  const xml = new XMLSerializer().serializeToString(svg).replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`;
}

/** Only the browser knows what a variable stands for, and only for an element that is on the page. */
function fixColours(svg: SVGSVGElement): void {
  const stage = Object.assign(document.createElement("div"), { className: "on-paper" });
  document.body.appendChild(stage).append(svg);
  const colours = ["fill", "stroke"].flatMap((paint) =>
    [svg, ...svg.querySelectorAll(`[${paint}]`)]
      .filter((element) => element.hasAttribute(paint))
      .map((element) => ({ element, paint, colour: getComputedStyle(element).getPropertyValue(paint) })),
  );
  stage.remove();
  for (const { element, paint, colour } of colours) element.setAttribute(paint, colour);
}

/** One SVG of several plots, from the top down, without Plot's style sheets. */
function stacked(plots: readonly PlotOptions[], width: number, margin: number): SVGSVGElement {
  let top = margin;
  const parts = plots.map((options) => {
    const drawn = plot({ width, ...options });
    const part = svgElement("g", { transform: `translate(${margin},${top})` });
    part.append(...drawn.querySelectorAll(":scope > :not(style)"));
    top += Number(drawn.getAttribute("height")) + GAP;
    return part;
  });
  const size = { width: width + 2 * margin, height: top - GAP + margin };
  const svg = svgElement("svg", {
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    fill: "currentColor",
    "font-family": FONT_FAMILY,
    "font-size": PLAIN.fontSize,
    "text-anchor": "middle",
  });
  svg.append(...parts);
  // Plot labels its groups for programmers, and ARIA allows no label on an element that has no role.
  for (const group of svg.querySelectorAll<SVGElement>("[aria-label]")) {
    group.dataset.mark = group.getAttribute("aria-label") ?? "";
    group.removeAttribute("aria-label");
  }
  return svg;
}

function svgElement<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function paragraph(words: string, width: number, font: Font): PlotOptions {
  const lines = wrapped(words, width, font);
  const mark = text([lines], { ...font, frameAnchor: "top-left", lineHeight: LINE_HEIGHT, dy: 3 });
  return { margin: 0, height: textHeight([lines], font), marks: [mark] };
}

/** The entries run from left to right, and on to further rows. */
function legendPlot(entries: readonly LegendEntry[], width: number): PlotOptions {
  let [left, top, bottom] = [0, 0, 0];
  const marks = entries.flatMap(({ label, colour, symbol, hollow, line }): Markish[] => {
    const keyWidth = line ? 26 : 16;
    const lines = wrapped(label, width - keyWidth - GAP);
    const entryWidth = keyWidth + 4 + Math.max(...lines.split("\n").map((one) => textWidth(one)));
    if (left > 0 && left + entryWidth > width) [left, top] = [0, bottom];
    const [x, y] = [left, top + 9];
    left += entryWidth + 2 * GAP;
    bottom = Math.max(bottom, top + textHeight([lines]) + 5);
    const stroke = { stroke: colour, strokeWidth: 1.5, ...(line === "dashed" && { strokeDasharray: DASHES }) };
    const paint = hollow ? { fill: "var(--card)", stroke: colour } : { fill: colour };
    return [
      line && link([0], { x1: x, x2: x + keyWidth, y1: y, y2: y, ...stroke }),
      symbol && dot([[x + keyWidth / 2, y]], { symbol, r: line ? 4 : symbol === "star" ? 4 : 7, ...paint }),
      text([[x + keyWidth + 4, y - 5]], {
        text: [lines],
        textAnchor: "start",
        lineAnchor: "top",
        lineHeight: LINE_HEIGHT,
      }),
    ];
  });
  return { ...BLANK, height: bottom, marks };
}
