/**
 * A set of rows, run-length encoded: [2, 3] has rows 2, 3 and 4, since two are absent and then three present.
 * Rows are numbered by address, so a folder or a host is one run, however many rows it has.
 */
export type RowSet = number[];

export function packSortedRows(ascending: Iterable<number>): RowSet {
  const lengths: RowSet = [];
  let end = 0;
  for (const row of ascending) {
    if (row === end && lengths.length > 0) lengths[lengths.length - 1]++;
    else lengths.push(row - end, 1);
    end = row + 1;
  }
  return lengths;
}

/** For rows in any order, perhaps repeated. */
export function packRows(rows: Iterable<number>): RowSet {
  return packSortedRows(Uint32Array.from(new Set(rows)).sort());
}

export function unpackRows(lengths: RowSet): number[] {
  const rows: number[] = [];
  let row = 0;
  for (let at = 0; at < lengths.length; at += 2) {
    row += lengths[at];
    for (let left = lengths[at + 1]; left > 0; left--) rows.push(row++);
  }
  return rows;
}

/** The other rows below `count`. */
export function complementOf(lengths: RowSet, count: number): RowSet {
  const rest = lengths.reduce((left, length) => left - length, count);
  const shifted = [0, ...lengths, rest];
  // The first and the last run may have no rows.
  return shifted.slice(shifted[1] === 0 ? 2 : 0, rest === 0 ? -2 : undefined);
}

export function sizeOf(lengths: RowSet): number {
  return lengths.reduce((size, length, at) => size + (at % 2) * length, 0);
}

/** How many rows are in both. */
export function overlap(a: RowSet, b: RowSet): number {
  const [these, those] = [spansOf(a), spansOf(b)];
  let count = 0;
  for (let i = 0, j = 0; i < these.length && j < those.length; these[i][1] < those[j][1] ? i++ : j++) {
    count += Math.max(0, Math.min(these[i][1], those[j][1]) - Math.max(these[i][0], those[j][0]));
  }
  return count;
}

/** Adds up the values of any set's rows, in a time that grows with its runs and not with their lengths. */
export function sumOver(values: ArrayLike<number>): (lengths: RowSet) => number {
  const before = new Float64Array(values.length + 1);
  for (let row = 0; row < values.length; row++) before[row + 1] = before[row] + values[row];
  return (lengths) => spansOf(lengths).reduce((sum, [first, end]) => sum + before[end] - before[first], 0);
}

function spansOf(lengths: RowSet): [first: number, end: number][] {
  const spans: [number, number][] = [];
  for (let at = 0, end = 0; at < lengths.length; at += 2) {
    const first = end + lengths[at];
    end = first + lengths[at + 1];
    spans.push([first, end]);
  }
  return spans;
}
