import type { Tinypool } from "tinypool";
import { SitecarveError } from "./errors.js";

/** An error loses its class and its code on the way between threads, so one meant for the user comes back as data. */
export type Answer<Value> = { value: Value } | { code: string; message: string };

/** `module` is a path in `src/`. Its built file runs, wherever this one does: a worker cannot load TypeScript. */
export async function startPool(module: string, threads: number, workerData?: unknown): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  const filename = new URL(`../../dist/${module}`, import.meta.url).href;
  // Some options of the host program, such as --input-type, would stop a worker from starting.
  return new Tinypool({ filename, minThreads: threads, maxThreads: threads, execArgv: [], workerData });
}

/** In a worker: the outcome of its work, ready to send. */
export async function answerWith<Value>(work: () => Promise<Value>): Promise<Answer<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof SitecarveError) return { code: error.code, message: error.message };
    throw error;
  }
}

/** Gives a task to a worker's default export. */
export async function runOn<Value>(pool: Tinypool, task: unknown, signal: AbortSignal): Promise<Value> {
  const answer = (await pool.run(task, { signal }).catch((error: unknown) => {
    // The pool words an abort in its own way.
    signal.throwIfAborted();
    throw error;
  })) as Answer<Value>;
  if ("code" in answer) throw new SitecarveError(answer.code, answer.message);
  return answer.value;
}
