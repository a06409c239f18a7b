import type { Tinypool } from "tinypool";
import { SitecarveError } from "../../run/errors.js";
import { pauseFor } from "../../run/pause.js";
import { runGrid, type Cell, type GridTask } from "./grid.js";

/** A matrix with fewer entries than this is done sooner than a thread starts. */
const WORTH_A_THREAD = 20_000;

/** An error loses its class on the way from a worker, so one meant for the user comes as data. */
export type GridAnswer = Cell[] | { code: string; message: string };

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
    const pool = await (this.pool ??= this.startPool());
    const answer = (await pool.run(task, { signal }).catch((error: unknown) => {
      signal.throwIfAborted();
      throw error;
    })) as GridAnswer;
    if (!Array.isArray(answer)) throw new SitecarveError(answer.code, answer.message);
    return answer;
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }

  private async startPool(): Promise<Tinypool> {
    const { Tinypool } = await import("tinypool");
    const filename = new URL("./grid-worker.js", import.meta.url).href;
    return new Tinypool({ filename, minThreads: this.jobs, maxThreads: this.jobs, execArgv: [] });
  }
}
