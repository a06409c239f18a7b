import { setMaxListeners } from "node:events";
import type { Tinypool } from "tinypool";
import type { Extraction } from "../../features/page.js";
import type { Run } from "../../run/run.js";
import { runOn, startPool } from "../../run/workers.js";
import type { Parser } from "./parser.js";
import { scanRange, type RangeScan, type SourceRange } from "./range.js";
import type { WorkerTask } from "./worker.js";

const BYTES_BETWEEN_REPORTS = 2 ** 18;

type Thread = (range: SourceRange) => Promise<RangeScan>;

/** Hands each range to the next free thread. The main thread reads too, so nothing waits for a worker to start. */
export class Threads {
  readonly #idle: Thread[] = [];
  readonly #waiting: ((thread: Thread) => void)[] = [];
  readonly #bytesRead = new BigInt64Array(new SharedArrayBuffer(8));
  readonly #closing = new AbortController();
  readonly #signal: AbortSignal;
  #pool: Tinypool | undefined;
  #reported = 0;

  constructor(
    parser: Parser,
    private readonly totalBytes: number,
    private readonly run: Run,
  ) {
    const signal = (this.#signal = AbortSignal.any([run.signal, this.#closing.signal]));
    this.#report(0);
    this.#idle.push((range) => scanRange(range, parser, { signal, onBytes: (count) => this.#addBytesRead(count) }));
  }

  async addWorkers(count: number, extraction: Extraction): Promise<void> {
    const pool = (this.#pool = await startPool("crawl/scan/worker.js", count));
    const thread: Thread = async (range) => {
      const task: WorkerTask = { range, extraction, bytesRead: this.#bytesRead };
      const scan = await runOn<RangeScan>(pool, task, this.#signal);
      this.#addBytesRead(0);
      return scan;
    };
    // Each busy worker listens to the signal, and Node warns at more than ten listeners.
    setMaxListeners(0, this.#signal);
    for (let started = 0; started < count; started++) {
      pool.run(null, { name: "ready" }).then(
        () => this.#release(thread),
        (error: unknown) => this.#closing.abort(error),
      );
    }
  }

  async scan(range: SourceRange): Promise<RangeScan> {
    const thread = this.#idle.shift() ?? (await new Promise<Thread>((resolve) => this.#waiting.push(resolve)));
    try {
      this.#signal.throwIfAborted();
      return await thread(range);
    } finally {
      this.#release(thread);
    }
  }

  /** Ranges that are waiting or under way fail. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#pool?.destroy();
  }

  #release(thread: Thread): void {
    const next = this.#waiting.shift();
    if (next) next(thread);
    else this.#idle.push(thread);
  }

  #addBytesRead(bytes: number): void {
    const done = Number(Atomics.add(this.#bytesRead, 0, BigInt(bytes))) + bytes;
    // A range can be read twice, and a zipped entry counts at its full size.
    if (done >= this.#reported + BYTES_BETWEEN_REPORTS) this.#report(Math.min(done, this.totalBytes));
  }

  #report(done: number): void {
    this.#reported = done;
    this.run.progress({ phase: "reading", done, total: this.totalBytes, unit: "bytes" });
  }
}
