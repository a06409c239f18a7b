import { entryOf } from "../../run/collections.js";

/** Columns that arrive in parts. Only text stays in the JavaScript heap, and a text that repeats in a part is held once. */
export class Table<Columns extends Record<string, number[] | string[]>> {
  rows = 0;
  readonly #numbers = new Map<keyof Columns, Float64Array>();
  readonly #texts = new Map<keyof Columns, string[]>();

  /** False if the columns differ in length. */
  add(columns: Columns): boolean {
    const [{ length }] = Object.values(columns);
    for (const [name, values] of Object.entries(columns)) {
      if (values.length !== length) return false;
      if (typeof values[0] === "string") this.#addTexts(name, values as string[]);
      else this.#addNumbers(name, values as number[]);
    }
    this.rows += length;
    return true;
  }

  /** A column's values by row, once all parts are there. */
  numbers(name: keyof Columns): (row: number) => number {
    const column = this.#numbers.get(name) ?? [];
    return (row) => column[row];
  }

  flags(name: keyof Columns): (row: number) => boolean {
    const column = this.#numbers.get(name) ?? [];
    return (row) => column[row] === 1;
  }

  texts(name: keyof Columns): (row: number) => string {
    const column = this.#texts.get(name) ?? [];
    return (row) => column[row];
  }

  #addTexts(name: string, values: readonly string[]): void {
    const [column, seen] = [entryOf(this.#texts, name, () => []), new Map<string, string>()];
    for (const value of values) column.push(entryOf(seen, value, () => value));
  }

  #addNumbers(name: string, values: readonly number[]): void {
    const column = this.#numbers.get(name) ?? new Float64Array();
    const needed = this.rows + values.length;
    const roomy = needed <= column.length ? column : new Float64Array(Math.max(needed, 2 * column.length));
    if (roomy !== column) roomy.set(column);
    roomy.set(values, this.rows);
    this.#numbers.set(name, roomy);
  }
}
