// Scores say how well a boundary agrees with labels. compare/ scores feature groups against algorithms on labelled
// crawls, as the 2010 paper does, and simulation/ scores the walks on synthetic graphs, as the random-walk paper does.
import { urlCount, urlCountOfRange, type Crawl, type PageRange } from "../crawl/crawl.js";
import type { PageLabels } from "../labels/labels.js";
import { range } from "../run/matrix.js";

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

/** Pages by their label (in or out) and by their side of the boundary (kept or dropped). */
export interface Confusion {
  inKept: number;
  outKept: number;
  inDropped: number;
  outDropped: number;
}

/** Some pages' URLs by label. Every captured spelling of a page counts. */
interface LabelCounts {
  readonly ins: number;
  readonly outs: number;
}

/** A crawl's labels as plain arrays, which a worker can receive. */
export interface Truth {
  /** For each page, its number of URLs if it has that label, else 0. */
  readonly inUrls: Uint32Array;
  readonly outUrls: Uint32Array;
  readonly all: LabelCounts;
}

/**
 * Scores the boundaries of one site. It costs time for the site and its labels only, and not for the whole crawl as
 * `truthOf` does, so it suits a crawl with thousands of seeds.
 */
export function scorerOf(crawl: Crawl, labels: PageLabels): (inside: Uint32Array | PageRange) => Scores {
  const urlsOf = (inside: Uint32Array | PageRange): LabelCounts => {
    const isRange = "first" in inside;
    const labelled = isRange
      ? [...labels.given.keys()].filter((page) => page >= inside.first && page < inside.end)
      : [...inside];
    const [ins, outs] = [true, false].map((label) =>
      urlCount(
        crawl,
        labelled.filter((page) => labels.label(page) === label),
      ),
    );
    return { ins, outs: isRange && labels.otherwise === false ? urlCountOfRange(crawl, inside) - ins : outs };
  };
  const all = urlsOf({ first: 0, end: crawl.pages.count });
  return (inside) => scoresOfKept(urlsOf(inside), all);
}

export function truthOf({ pages }: Crawl, labels: PageLabels): Truth {
  const urlsLabelled = (label: boolean): Uint32Array =>
    range(pages.count).map((page) => (labels.label(page) === label ? pages.spellings(page).length : 0));
  const [inUrls, outUrls] = [urlsLabelled(true), urlsLabelled(false)];
  return { inUrls, outUrls, all: { ins: sum(inUrls), outs: sum(outUrls) } };
}

export function scoresAgainst({ inUrls, outUrls, all }: Truth, inside: Uint32Array): Scores {
  const kept = (urls: Uint32Array): number => inside.reduce((count, page) => count + urls[page], 0);
  return scoresOfKept({ ins: kept(inUrls), outs: kept(outUrls) }, all);
}

function scoresOfKept(kept: LabelCounts, all: LabelCounts): Scores {
  return scoresOf({
    inKept: kept.ins,
    outKept: kept.outs,
    inDropped: all.ins - kept.ins,
    outDropped: all.outs - kept.outs,
  });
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

/** Combines several scores measure by measure, such as into their means. */
export function combineScores(all: readonly Scores[], combine: (values: number[]) => number): Scores {
  const of = (measure: keyof Scores): number => combine(all.map((scores) => scores[measure]));
  return {
    accuracy: of("accuracy"),
    entropy: of("entropy"),
    entropyScore: of("entropyScore"),
    precision: of("precision"),
    recall: of("recall"),
    f1: of("f1"),
  };
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Of a sample, so it needs two values or more. */
export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
