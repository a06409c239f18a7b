/**
 * A set of pages as alternating lengths: so many absent, so many present. Pages are numbered by address, so a folder
 * or a host is one run, however many pages it has.
 */
export type Runs = number[];

export function toRuns(ascendingPages: Iterable<number>): Runs {
  const runs: Runs = [];
  let end = 0;
  for (const page of ascendingPages) {
    if (page === end && runs.length > 0) runs[runs.length - 1]++;
    else runs.push(page - end, 1);
    end = page + 1;
  }
  return runs;
}

export function fromRuns(runs: Runs): number[] {
  const pages: number[] = [];
  let page = 0;
  for (let at = 0; at < runs.length; at += 2) {
    page += runs[at];
    for (let left = runs[at + 1]; left > 0; left--) pages.push(page++);
  }
  return pages;
}

/** The other pages below `count`. */
export function complementOf(runs: Runs, count: number): Runs {
  const rest = runs.reduce((left, length) => left - length, count);
  const shifted = [0, ...runs, rest];
  // The first and the last run may have no pages.
  return shifted.slice(shifted[1] === 0 ? 2 : 0, rest === 0 ? -2 : undefined);
}

/** For pages in any order, perhaps repeated. */
export function runsOf(pages: Iterable<number>): Runs {
  return toRuns(Uint32Array.from(new Set(pages)).sort());
}

export function sizeOf(runs: Runs): number {
  return runs.reduce((size, length, at) => size + (at % 2) * length, 0);
}

/** How many pages are in both. */
export function overlap(a: Runs, b: Runs): number {
  const [these, those] = [spansOf(a), spansOf(b)];
  let count = 0;
  for (let i = 0, j = 0; i < these.length && j < those.length; these[i][1] < those[j][1] ? i++ : j++) {
    count += Math.max(0, Math.min(these[i][1], those[j][1]) - Math.max(these[i][0], those[j][0]));
  }
  return count;
}

/** Adds up the values of any set's pages, in a time that grows with its runs and not with their lengths. */
export function summer(values: ArrayLike<number>): (runs: Runs) => number {
  const before = new Float64Array(values.length + 1);
  for (let page = 0; page < values.length; page++) before[page + 1] = before[page] + values[page];
  return (runs) => spansOf(runs).reduce((sum, [first, end]) => sum + before[end] - before[first], 0);
}

function spansOf(runs: Runs): [first: number, end: number][] {
  const spans: [number, number][] = [];
  for (let at = 0, end = 0; at < runs.length; at += 2) spans.push([end + runs[at], (end += runs[at] + runs[at + 1])]);
  return spans;
}
