// The report's script uses this too, so it needs nothing from Node.
import Papa from "papaparse";

/** A line of an overrides file. */
export interface OverrideRow {
  url: string;
  inside: boolean;
  /** Empty for a line that speaks of every seed. */
  seed: string;
  /** It moves pages, and leaves files to the evidence. */
  pagesOnly?: boolean;
}

/** The last two columns are there only if a row needs them. */
export function overridesText(rows: readonly OverrideRow[]): string {
  const width = rows.some(({ pagesOnly }) => pagesOnly) ? 4 : rows.some(({ seed }) => seed !== "") ? 3 : 2;
  const lines = [
    ["url", "label", "seed", "pages-only"],
    ...rows.map(({ url, inside, seed, pagesOnly }) => [url, inside ? "in" : "out", seed, pagesOnly ? "yes" : ""]),
  ];
  const cells = lines.map((line) => line.slice(0, width));
  return `${Papa.unparse(cells, { newline: "\n", escapeFormulae: true })}\n`;
}
