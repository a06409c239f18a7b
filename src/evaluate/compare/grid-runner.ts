import type { Tinypool } from "tinypool";
import { pauseFor } from "../../run/pause.js";
import { runOn, startPool } from "../../run/workers.js";
import { runGrid, type Cell, type GridTask } from "./grid.js";

/** A matrix with fewer entries than this is done sooner than a thread starts. */
const WORTH_A_THREAD = 20_000;

/** Runs tasks on `jobs` threads, which it starts when the first large task comes. */
export class GridRunner {
  private pool: Promise<Tinypool> | undefined;

  constructor(
    readonly jobs: number,
    private readonly signal: AbortSignal,
  ) {}

  async run(task: GridTask): Promise<Cell[]> {
    const { signal } = this;
    signal.throwIfAborted();
    if (this.jobs === 1 || task.vectors.ids.length < WORTH_A_THREAD) return runGrid(task, pauseFor(signal));
    return runOn(await (this.pool ??= startPool("evaluate/compare/grid-worker.js", this.jobs)), task, signal);
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }
}
