import { setImmediate } from "node:timers/promises";

/** Awaited often during a long computation, which can then be aborted. Say how many items are done, where known. */
export type Pause = (done?: number) => Promise<void>;

const MILLISECONDS_BETWEEN_PAUSES = 50;

/** Costs next to nothing until it is time to let the event loop turn. */
export function pauseFor(signal: AbortSignal, onDone?: (done: number) => void): Pause {
  let last = performance.now();
  return async (done) => {
    if (performance.now() - last >= MILLISECONDS_BETWEEN_PAUSES) {
      if (done !== undefined) onDone?.(done);
      await setImmediate();
      last = performance.now();
    }
    signal.throwIfAborted();
  };
}
