import { urlCount, urlCountOfRun, type Crawl, type PageRun } from "../crawl/crawl.js";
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

/** Pages by their label (in or out) and by the boundary's verdict (kept or dropped). */
export interface Confusion {
  inKept: number;
  outKept: number;
  inDropped: number;
  outDropped: number;
}

/** For each page, how many URLs it stands for: every captured spelling counts. A page with no label has 0 in both. */
export interface Truth {
  readonly inUrls: Uint32Array;
  readonly outUrls: Uint32Array;
}

/** Scores the boundaries of one site, in time that grows with the site and its labels, and not with the crawl. */
export function scorerOf(crawl: Crawl, labels: PageLabels): (inside: Uint32Array | PageRun) => Scores {
  const urlsOf = (inside: Uint32Array | PageRun): { ins: number; outs: number } => {
    const isRun = "first" in inside;
    const labelled = isRun
      ? [...labels.given.keys()].filter((page) => page >= inside.first && page < inside.end)
      : [...inside];
    const [ins, outs] = [true, false].map((label) =>
      urlCount(
        crawl,
        labelled.filter((page) => labels.label(page) === label),
      ),
    );
    return { ins, outs: isRun && labels.otherwise === false ? urlCountOfRun(crawl, inside) - ins : outs };
  };
  const all = urlsOf({ first: 0, end: crawl.pages.count });
  return (inside) => {
    const { ins, outs } = urlsOf(inside);
    return scoresOf({ inKept: ins, outKept: outs, inDropped: all.ins - ins, outDropped: all.outs - outs });
  };
}

export function truthOf({ pages }: Crawl, labels: PageLabels): Truth {
  const urlsLabelled = (label: boolean): Uint32Array =>
    range(pages.count).map((page) => (labels.label(page) === label ? pages.spellings(page).length : 0));
  return { inUrls: urlsLabelled(true), outUrls: urlsLabelled(false) };
}

export function confusionOf({ inUrls, outUrls }: Truth, inside: Uint32Array): Confusion {
  const kept = (urls: Uint32Array): number => inside.reduce((sum, page) => sum + urls[page], 0);
  const all = (urls: Uint32Array): number => urls.reduce((sum, count) => sum + count, 0);
  const [inKept, outKept] = [kept(inUrls), kept(outUrls)];
  return { inKept, outKept, inDropped: all(inUrls) - inKept, outDropped: all(outUrls) - outKept };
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

/** Joins several scores measure by measure, as into their means. */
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
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Of a sample, so it needs two values or more. */
export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (values.length - 1));
}
