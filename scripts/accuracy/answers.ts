// What `auto` answers from many seeds of a labelled crawl, each run alone.
import { createHash } from "node:crypto";
import { detectorFor } from "../../dist/boundary/auto/auto.js";
import { buildTree } from "../../dist/boundary/auto/tree.js";
import { pagesOf } from "../../dist/boundary/boundary.js";
import { chooseMethod } from "../../dist/boundary/methods.js";
import { locateSeed } from "../../dist/boundary/seeds.js";
import type { Crawl } from "../../dist/crawl/crawl.js";
import { loadCrawl } from "../../dist/crawl/load.js";
import type { Dataset } from "../../dist/evaluate/compare/dataset.js";
import { labelPages } from "../../dist/labels/labels.js";
import { runJob } from "../../dist/run/run.js";

export const SEED_KINDS = ["given", "inner", "neighbour"] as const;

/** Another site in a data set's crawl: its home page, and the URL prefixes of its pages. */
export interface Neighbour {
  dataset: string;
  seed: string;
  prefixes: string[];
}

export interface LabelledCrawl {
  name: string;
  crawl: Crawl;
  labelled: Set<string>;
  questions: { kind: (typeof SEED_KINDS)[number]; seed: string; site: Set<string> }[];
}

export interface Answer {
  dataset: string;
  kind: (typeof SEED_KINDS)[number];
  f1: number;
  confidence: number;
  /** The best of the answer and its first three alternatives. */
  offeredF1: number;
}

const INNER_SEEDS = 4;

export function byHash(a: string, b: string): number {
  return createHash("sha256").update(a).digest().compare(createHash("sha256").update(b).digest());
}

export async function loadLabelled(
  { name, folder, labels, seed }: Dataset,
  neighbours: Neighbour[],
): Promise<LabelledCrawl> {
  if (seed === undefined) throw new Error(`${folder} has no dataset.json with a seed.`);
  const { extraction } = await chooseMethod({ method: "auto" });
  const { crawl } = await runJob({}, async (run) => ({ crawl: await loadCrawl([folder], { extraction }, run) }));
  const { label } = labelPages(labels, crawl, seed, () => undefined);
  const urlsWhere = (test: (page: number) => boolean): string[] =>
    [...crawl.pages.inCrawlOrder].filter(test).flatMap((page) => crawl.pages.spellings(page));
  const labelled = urlsWhere((page) => label(page) !== undefined);
  const site = new Set(urlsWhere((page) => label(page) === true));
  const inner = [...site].filter((url) => url !== seed).sort(byHash);
  const questions: LabelledCrawl["questions"] = [
    { kind: "given", seed, site },
    ...inner.slice(0, INNER_SEEDS).map((url) => ({ kind: "inner" as const, seed: url, site })),
    ...neighbours
      .filter(({ dataset }) => dataset === name)
      .map(({ seed, prefixes }) => ({
        kind: "neighbour" as const,
        seed,
        site: new Set(labelled.filter((url) => prefixes.some((prefix) => url.startsWith(prefix)))),
      })),
  ];
  return { name, crawl, labelled: new Set(labelled), questions };
}

export function answersOn({ name, crawl, labelled, questions }: LabelledCrawl, withoutRule?: string): Answer[] {
  const tree = buildTree(crawl, withoutRule);
  return questions.map(({ kind, seed, site }) => {
    const f1Of = (pages: Uint32Array): number => {
      const found = [...pages].flatMap((page) => crawl.pages.spellings(page)).filter((url) => labelled.has(url));
      return (2 * found.filter((url) => site.has(url)).length) / (found.length + site.size);
    };
    const { page } = locateSeed(crawl, seed);
    const { inside, confidence, alternatives } = detectorFor(tree, [page])(page, seed);
    const offered = [inside, ...alternatives.slice(0, 3).map(pagesOf)];
    return {
      dataset: name,
      kind,
      f1: f1Of(inside),
      confidence: confidence ?? 0,
      offeredF1: Math.max(...offered.map(f1Of)),
    };
  });
}
