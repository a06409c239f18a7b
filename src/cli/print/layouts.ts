import stringWidth from "string-width";
import { displayedRows, type Table } from "./table.js";

/** What a command shows to people: paragraphs and tables. */
export type Block = string | Table;

export type Layout = "table" | "markdown" | "latex";

/** A longer cell pushes the rest of its own row aside, rather than widen the whole column. */
const WIDEST_COLUMN = 80;

export function layOut(blocks: readonly Block[], layout: Layout): string {
  const { paragraph, table } = LAYOUTS[layout];
  return blocks.map((block) => `${typeof block === "string" ? paragraph(block) : table(block)}\n`).join("\n");
}

const LAYOUTS: Record<Layout, { paragraph: (text: string) => string; table: (table: Table) => string }> = {
  table: { paragraph: (text) => text, table: terminalTable },
  markdown: { paragraph: escapeMarkdown, table: markdownTable },
  latex: { paragraph: escapeLatex, table: latexTable },
};

/** Padded here because table packages take quadratic time, and a list of pages can have 200,000 rows. */
function terminalTable(table: Table): string {
  const [head, ...body] = displayedRows(table);
  const widths = head.map((heading, column) =>
    body.reduce((widest, row) => Math.max(widest, Math.min(WIDEST_COLUMN, widthOf(row[column]))), heading.length),
  );
  const pad = (cell: string, column: number): string => {
    const space = " ".repeat(Math.max(0, widths[column] - widthOf(cell)));
    return table.columns[column].kind ? space + cell : cell + space;
  };
  const rule = widths.map((width) => "─".repeat(width));
  const lines = [head, rule, ...body].map((row) => row.map(pad).join("  ").trimEnd());
  return (table.title ? [table.title, ...lines] : lines).join("\n");
}

/** Splitting text into graphemes is slow, and nearly every cell is Latin letters and punctuation, each one column wide. */
function widthOf(text: string): number {
  return /^[ -~À-ɏ‐-‧]*$/.test(text) ? text.length : stringWidth(text);
}

function markdownTable(table: Table): string {
  const [head, ...body] = displayedRows(table).map((row) => row.map(escapeMarkdown));
  const rule = table.columns.map(({ kind }) => (kind ? "---:" : "---"));
  const lines = [head, rule, ...body].map((row) => `| ${row.join(" | ")} |`);
  return (table.title ? [`**${escapeMarkdown(table.title)}**`, "", ...lines] : lines).join("\n");
}

function latexTable(table: Table): string {
  const [head, ...body] = displayedRows(table).map((row) => `${row.map(escapeLatex).join(" & ")} \\\\`);
  return [
    "\\begin{table}",
    ...(table.title ? [`\\caption{${escapeLatex(table.title)}}`] : []),
    `\\begin{tabular}{${table.columns.map(({ kind }) => (kind ? "r" : "l")).join("")}}`,
    "\\hline",
    head,
    "\\hline",
    ...body,
    "\\hline",
    "\\end{tabular}",
    "\\end{table}",
  ].join("\n");
}

function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~]/g, "\\$&");
}

const LATEX_SYMBOLS = new Map([
  ["\\", "\\textbackslash{}"],
  ["~", "\\textasciitilde{}"],
  ["^", "\\textasciicircum{}"],
  ["<", "\\textless{}"],
  [">", "\\textgreater{}"],
  ["|", "\\textbar{}"],
  ["[", "{[}"],
  ["−", "$-$"],
  ["±", "$\\pm$"],
]);

function escapeLatex(text: string): string {
  return text.replace(/[\\~^<>|[−±&%$#_{}]/g, (character) => LATEX_SYMBOLS.get(character) ?? `\\${character}`);
}
