import { SingleBar, type Params } from "cli-progress";
import prettyBytes from "pretty-bytes";
import type { Progress } from "../../run/run.js";

const BAR_WIDTH = 24;

/** One line on standard error for the current phase, with its throughput and the time left. */
export class ProgressBar {
  #phase: string | undefined;
  #bar: SingleBar | undefined;

  update({ phase, done, total, unit }: Progress): void {
    if (phase !== this.#phase) {
      this.stop();
      this.#phase = phase;
      this.#bar = new SingleBar({ clearOnComplete: true, linewrap: true, format: (_, at) => line(phase, unit, at) });
      this.#bar.start(total, done);
    }
    this.#bar?.setTotal(total);
    this.#bar?.update(done);
  }

  stop(): void {
    this.#bar?.stop();
  }
}

function line(phase: string, unit: Progress["unit"], { value, total, progress, startTime }: Params): string {
  const amount = (count: number): string => (unit === "bytes" ? prettyBytes(count) : count.toFixed(0));
  const bar = "█".repeat(Math.round(progress * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  const rate = (1000 * value) / (Date.now() - startTime);
  const pace = rate > 0 && rate < Infinity ? `, ${amount(rate)}/s, ${duration((total - value) / rate)} left` : "";
  return `${phase} ${bar} ${amount(value)} of ${amount(total)}${pace}`;
}

function duration(seconds: number): string {
  return seconds < 100 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
