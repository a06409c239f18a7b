import { range } from "../cluster/matrix.js";
import type { Crawl } from "../crawl/crawl.js";
import type { PageLabels } from "../labels/labels.js";

/** How well a boundary agrees with the labels, in fractions. A ratio with nothing to divide by is 0. */
export interface Scores {
  /** The share of pages on the right side of the boundary: equation 1 of the 2010 paper. */
  accuracy: number;
  /** The entropy of the labels on each side, in bits, weighted by its size: equation 3. Lower is better. */
  entropy: number;
  /** 1 − entropy, which the paper's tables print as "Entropy (%)". Higher is better. */
  entropyScore: number;
  precision: number;
  recall: number;
  f1: number;
}

/** Pages by their label (in or out) and by the boundary's verdict (kept or dropped). */
export interface Confusion {
  inKept: number;
  outKept: number;
  inDropped: number;
  outDropped: number;
}

/** Every captured spelling of a page counts, as each is listed and labelled. Pages with no label do not. */
export function scoreBoundary(crawl: Crawl, inside: Uint32Array, labels: PageLabels): Scores {
  return scorerFor(crawl, labels)(inside);
}

/** Scores many boundaries against the same labels. */
export function scorerFor({ pages }: Crawl, labels: PageLabels): (inside: Uint32Array) => Scores {
  const all = range(pages.count);
  const counter = (label: boolean): ((some: Uint32Array) => number) => {
    const urls = all.map((page) => (labels.label(page) === label ? pages.spellings(page).length : 0));
    return (some) => some.reduce((sum, page) => sum + urls[page], 0);
  };
  const [countIn, countOut] = [counter(true), counter(false)];
  const [allIn, allOut] = [countIn(all), countOut(all)];
  return (inside) => {
    const [inKept, outKept] = [countIn(inside), countOut(inside)];
    return scoresOf({ inKept, outKept, inDropped: allIn - inKept, outDropped: allOut - outKept });
  };
}

export function scoresOf({ inKept, outKept, inDropped, outDropped }: Confusion): Scores {
  const total = inKept + outKept + inDropped + outDropped;
  const entropy = ratio(bits(inKept, outKept) + bits(inDropped, outDropped), total);
  return {
    accuracy: ratio(inKept + outDropped, total),
    entropy,
    entropyScore: total === 0 ? 0 : 1 - entropy,
    precision: ratio(inKept, inKept + outKept),
    recall: ratio(inKept, inKept + inDropped),
    f1: ratio(2 * inKept, 2 * inKept + outKept + inDropped),
  };
}

/** Equation 2, times the size of the cluster. */
function bits(ins: number, outs: number): number {
  const term = (count: number): number => (count === 0 ? 0 : count * Math.log2((ins + outs) / count));
  return term(ins) + term(outs);
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
