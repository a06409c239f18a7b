import type { Tinypool } from "tinypool";
import { customPartition, targetCluster } from "../../boundary/clustering.js";
import type { ChosenMethod } from "../../boundary/methods.js";
import { pageVectors, type FeatureChoice } from "../../boundary/page-vectors.js";
import type { Crawl } from "../../crawl/crawl.js";
import { range } from "../../run/matrix.js";
import { pauseFor } from "../../run/pause.js";
import type { Run } from "../../run/run.js";
import { runOn, startPool } from "../../run/workers.js";
import { scoresAgainst, type Truth } from "../scores.js";
import type { ComparisonRow } from "./comparison.js";
import { runGrid, type GridCell, type GridTask } from "./grid.js";
import type { ComparisonSetup } from "./setup.js";
import type { DatasetScores } from "./tables.js";

/** A matrix with fewer entries than this is done sooner than a thread starts. */
const WORTH_A_THREAD = 20_000;

/** A data set whose crawl has been scanned. */
export interface LabelledCrawl {
  name: string;
  crawl: Crawl;
  seed: { url: string; page: number };
  truth: Truth;
}

/** What is the same for all the data sets of a comparison. */
export interface ComparisonContext {
  setup: ComparisonSetup;
  labelFree: readonly ChosenMethod[];
  runner: GridRunner;
}

/** Scores the label-free methods and the whole grid on one data set. */
export async function scoreDataset(
  dataset: LabelledCrawl,
  context: ComparisonContext,
  run: Run,
): Promise<DatasetScores> {
  const { ins, outs } = dataset.truth.all;
  return {
    name: dataset.name,
    seed: dataset.seed.url,
    pageCount: ins + outs,
    inSiteCount: ins,
    labelFree: await labelFreeRows(dataset, context.labelFree, run),
    cells: await gridRows(dataset, context, run),
  };
}

async function labelFreeRows(
  dataset: LabelledCrawl,
  methods: readonly ChosenMethod[],
  run: Run,
): Promise<ComparisonRow[]> {
  const { name, crawl, seed, truth } = dataset;
  const cells: GridCell[] = [];
  for (const method of methods) {
    const detect = await method.prepare(crawl, [seed.page], run);
    const { inside } = await detect(seed.page, seed.url);
    cells.push(plainCell(method.name, truth, inside));
  }
  cells.push(plainCell("keep-all", truth, range(crawl.pages.count)), plainCell("keep-none", truth, range(0)));
  return cells.map((cell) => ({ dataset: name, features: null, ...cell, labelTuned: false }));
}

/** Each thread takes the next group when it is free, so only as many matrices are held as there are threads. */
async function gridRows(dataset: LabelledCrawl, context: ComparisonContext, run: Run): Promise<ComparisonRow[]> {
  const { choices } = context.setup;
  // The paper's largest groups come last in its list, and should not be left to one thread at the end.
  const waiting = [...choices.entries()];
  const rows: ComparisonRow[][] = [];
  let done = 0;
  const work = async (): Promise<void> => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [position, choice] = next;
      rows[position] = await groupRows(dataset, choice, context);
      run.progress({ phase: `comparing ${dataset.name}`, done: ++done, total: choices.length, unit: "items" });
    }
  };
  // After a failure, the other threads must find nothing more to start.
  await Promise.all(Array.from({ length: context.runner.jobs }, work)).finally(() => waiting.splice(0));
  return rows.flat();
}

async function groupRows(
  dataset: LabelledCrawl,
  choice: FeatureChoice,
  context: ComparisonContext,
): Promise<ComparisonRow[]> {
  const { name, crawl, seed, truth } = dataset;
  const vectors = pageVectors(crawl, choice);
  const order = crawl.pages.inCrawlOrder;
  const cells = await context.runner.run({ vectors, order, seed: seed.page, truth, grid: context.setup.grid });
  for (const [method, algorithm] of context.setup.customAlgorithms) {
    const partition = await customPartition(algorithm, vectors, order);
    cells.push(plainCell(method, truth, targetCluster(partition, seed.page)));
  }
  return cells.map((cell) => ({ dataset: name, features: choice.features, ...cell, labelTuned: true }));
}

/** For a method with no parameters. */
function plainCell(method: string, truth: Truth, inside: Uint32Array): GridCell {
  return { method, parameters: {}, quantile: null, scores: scoresAgainst(truth, inside), spread: null };
}

/** Runs tasks on `jobs` threads, which it starts when the first large task comes. */
export class GridRunner {
  private pool: Promise<Tinypool> | undefined;

  constructor(
    readonly jobs: number,
    private readonly signal: AbortSignal,
  ) {}

  async run(task: GridTask): Promise<GridCell[]> {
    const { signal } = this;
    signal.throwIfAborted();
    if (this.jobs === 1 || task.vectors.ids.length < WORTH_A_THREAD) return runGrid(task, pauseFor(signal));
    return runOn(await (this.pool ??= startPool("evaluate/compare/grid-worker.js", this.jobs)), task, signal);
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }
}
