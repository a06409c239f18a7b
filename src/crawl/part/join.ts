import { makeColumns, recordCount, renumber, tableOf, type Part } from "./part.js";
import { mergeTables, type MergedTable } from "./string-table.js";

/** Above every real value, so that any spelling replaces it. */
const NO_SPELLING = 2 ** 31 - 1;

/** One part with the records of all, in order. It empties the parts as it goes, to save memory. */
export function joinParts(parts: readonly Part[]): Part {
  if (parts.length === 1) return parts[0];
  const merged = new Map<string, MergedTable>();
  for (const name of new Set(parts.flatMap((part) => [...part.tables.keys()]))) {
    const { table, newIds } = mergeTables(parts.map((part) => tableOf(part, name)));
    merged.set(name, { table, newIds });
    parts.forEach((part, index) => {
      renumber(part, name, newIds[index]);
      part.tables.delete(name);
    });
  }
  const addresses = merged.get("addresses");
  const spellings = new Int32Array(addresses?.table.count ?? 0).fill(NO_SPELLING);
  addresses?.newIds.forEach((newIds, index) => {
    parts[index].spellings.forEach((value, id) => (spellings[newIds[id]] = Math.min(spellings[newIds[id]], value)));
  });
  renumberRecords(parts);
  const ties = (name: keyof Part["ties"]): Int32Array => concatenate(parts.map((part) => part.ties[name]));
  // Each part lets go of a column as soon as it is copied.
  const take = (column: keyof Part["records"]): ArrayLike<number>[] =>
    parts.map(({ records }) => {
      const piece = records[column];
      records[column] = [];
      return piece;
    });
  return {
    tables: new Map(Array.from(merged, ([name, { table }]) => [name, table])),
    spellings,
    ties: { record: ties("record"), key: ties("key") },
    batches: parts.flatMap((part) => part.batches.splice(0)),
    records: makeColumns(take, merged),
  };
}

/** Each part counts its records from 0. This makes them count on from the part before. */
function renumberRecords(parts: readonly Part[]): void {
  let before = 0;
  for (const part of parts) {
    for (const records of [part.ties.record, ...part.batches.map((batch) => batch.record)]) {
      for (let at = 0; at < records.length; at++) records[at] += before;
    }
    before += recordCount(part);
  }
}

function concatenate(arrays: readonly Int32Array[]): Int32Array {
  const whole = new Int32Array(arrays.reduce((sum, array) => sum + array.length, 0));
  let at = 0;
  for (const array of arrays) {
    whole.set(array, at);
    at += array.length;
  }
  return whole;
}
