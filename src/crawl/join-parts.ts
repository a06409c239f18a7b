import { makeColumns, recordCount, renumber, tableOf, type Part } from "./part.js";
import { mergeTables } from "./strings/merge.js";
import { stringCount, type StringTable } from "./strings/table.js";

const NO_SPELLING = 2 ** 31 - 1;

/** One part with the records of all, in order. The parts are used up. */
export function joinParts(parts: readonly Part[]): Part {
  if (parts.length === 1) return parts[0];
  const tables = new Map<string, StringTable>();
  let newAddresses: Uint32Array[] = [];
  for (const name of new Set(parts.flatMap((part) => [...part.tables.keys()]))) {
    const { table, newIds } = mergeTables(parts.map((part) => tableOf(part, name)));
    tables.set(name, table);
    parts.forEach((part, index) => {
      renumber(part, name, newIds[index]);
      part.tables.delete(name);
    });
    if (name === "addresses") newAddresses = newIds;
  }
  const spellings = new Int32Array(stringCount(tableOf({ tables }, "addresses"))).fill(NO_SPELLING);
  newAddresses.forEach((newIds, index) => {
    parts[index].spellings.forEach((value, id) => (spellings[newIds[id]] = Math.min(spellings[newIds[id]], value)));
  });
  numberRecordsThrough(parts);
  const ties = (name: keyof Part["ties"]): Int32Array => concatenate(parts.map((part) => part.ties[name]));
  return {
    tables,
    spellings,
    ties: { record: ties("record"), key: ties("key") },
    batches: parts.flatMap((part) => part.batches.splice(0)),
    // Each part lets go of a column as soon as it is copied.
    records: makeColumns((column) =>
      parts.map(({ records }) => {
        const piece = records[column];
        Object.assign(records, { [column]: piece.slice(0, 0) });
        return piece;
      }),
    ),
  };
}

function numberRecordsThrough(parts: readonly Part[]): void {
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
