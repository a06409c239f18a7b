import { SitecarveError } from "../run/errors.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";

/** The time between `--from` and `--until` in milliseconds, both ends included. An open end is infinite. */
export interface TimeWindow {
  readonly from: number;
  readonly until: number;
}

/** A record with no readable date has the date 0, and lies in no window. */
export function isInWindow({ from, until }: TimeWindow, date: number): boolean {
  return date !== 0 && from <= date && date <= until;
}

/** Throws if none of the captures' dates is in the window, and warns of captures with no date. */
export function checkWindow(all: readonly number[], window: TimeWindow, crawlName: string, warn: Warn): void {
  const dates = Float64Array.from(all.filter((date) => date !== 0)).sort();
  if (!dates.some((date) => isInWindow(window, date))) {
    const [first, last] = [dates.at(0), dates.at(-1)];
    const span =
      first && last ? `Its captures run from ${isoTime(first)} to ${isoTime(last)}` : "It has none with a date";
    throw new SitecarveError("empty-window", `${crawlName} has no capture ${describeWindow(window)}. ${span}.`);
  }
  if (dates.length === all.length) return;
  const message = `--from and --until leave out ${counted(all.length - dates.length, "capture")} with no readable date.`;
  warn({ code: "undated-captures", message });
}

/** Such as "from 2024-05-01T00:00:00Z until 2024-05-31T23:59:59.999Z". */
export function describeWindow({ from, until }: TimeWindow): string {
  return Object.entries({ from, until })
    .flatMap(([end, time]) => (Number.isFinite(time) ? `${end} ${isoTime(time)}` : []))
    .join(" ");
}

/** Such as "2024-05-01T09:30:00Z", with milliseconds only where there are some. */
export function isoTime(date: number): string {
  return new Date(date).toISOString().replace(".000", "");
}
