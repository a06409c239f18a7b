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
