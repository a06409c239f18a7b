// A table of numbers, as the page shows it and as a CSV file holds it.
import Papa from "papaparse";
import type { VNode } from "preact";
import { download } from "../page-io.js";

type Value = string | number | boolean | null;

export interface DataColumn<Row> {
  /** In the CSV. */
  name: string;
  /** On the page. A column that has none is only in the CSV. */
  heading?: string;
  value: (row: Row) => Value;
  /** For the page. The CSV has the value in full. */
  text?: (row: Row) => string;
}

export interface DataTable {
  columns: { name: string; heading?: string }[];
  rows: { value: Value; text: string }[][];
}

/** A cell with more letters than this may be broken into lines. */
const SHORT = 14;

export function dataTable<Row>(rows: readonly Row[], columns: DataColumn<Row>[]): DataTable {
  return {
    columns,
    rows: rows.map((row) =>
      columns.map(({ value, text }) => ({ value: value(row), text: text?.(row) ?? String(value(row) ?? "") })),
    ),
  };
}

function csvOf({ columns, rows }: DataTable): string {
  const lines = [columns.map(({ name }) => name), ...rows.map((row) => row.map(({ value }) => value))];
  return `${Papa.unparse(lines, { newline: "\n", escapeFormulae: true })}\n`;
}

/** The title made safe and short enough for any file system. Its end, which tells charts apart, is kept. */
function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const letters = Array.from(words.join("-"));
  const kept = letters.length > 80 ? [...letters.slice(0, 30), "-", ...letters.slice(-49)] : letters;
  return `${kept.join("").replace(/-+/g, "-")}.${extension}`;
}

export function Downloads({ title, table, svg }: { title: string; table: DataTable; svg?: () => string }): VNode {
  return (
    <div class="downloads">
      {svg && (
        <button
          aria-label={`Download SVG: ${title}`}
          onClick={() => download(fileName(title, "svg"), svg(), "image/svg+xml")}
        >
          SVG
        </button>
      )}
      <button aria-label={`Download CSV: ${title}`} onClick={() => download(fileName(title, "csv"), csvOf(table))}>
        CSV
      </button>
    </div>
  );
}

/** It takes the focus, so that the keyboard can scroll it sideways. */
export function TableView({ title, table: { columns, rows } }: { title: string; table: DataTable }): VNode {
  const shown = columns.flatMap(({ heading }, position) => (heading === undefined ? [] : [position]));
  const kindOf = ({ value, text }: DataTable["rows"][number][number]): string =>
    typeof value === "number" ? "number" : text.length > SHORT ? "long" : "";
  return (
    <div class="scrolls" role="group" aria-label={title} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {shown.map((position) => (
              <th scope="col" class={typeof rows[0][position].value === "number" ? "number" : ""}>
                {columns[position].heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {shown.map((position) => (
                <td class={kindOf(row[position])}>
                  {row[position].text
                    .split(/(?<=[+_])/)
                    .flatMap((piece, index) => (index > 0 ? [<wbr />, piece] : piece))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function TableFigure({ title, caption, table }: { title: string; caption: string; table: DataTable }): VNode {
  return (
    <figure class="wide">
      <figcaption>
        <h3>{title}</h3>
        <Downloads title={title} table={table} />
        <p>{caption}</p>
      </figcaption>
      <TableView title={title} table={table} />
    </figure>
  );
}
