import { SitecarveError } from "../../run/errors.js";
import type { Warn } from "../../run/run.js";
import { counted } from "../../run/wording.js";
import { ANSWER_TYPES, NONE, type Records } from "../crawl.js";
import { describeWindow, isInWindow, timeOf, type TimeWindow } from "../window.js";
import type { Catalogue } from "./catalogue.js";

/** Which records count as the crawl. The others only serve as the originals of its revisits. */
export interface Cut {
  /** The first source that counts, and the one after the last. */
  sources: readonly [start: number, end: number];
  window: TimeWindow | undefined;
}

/** 1 for each record that counts, or undefined if all do. Throws if the window holds no capture. */
export function countedRecords(
  catalogue: Catalogue,
  captureOf: Records["capture"],
  { sources: [start, end], window }: Cut,
  warn: Warn,
): Uint8Array | undefined {
  if (!window && end - start === catalogue.sources.length) return undefined;
  const isOwn = (record: number): boolean => catalogue.source(record) >= start && catalogue.source(record) < end;
  const own = new Uint8Array(catalogue.count).map((_, record) => Number(isOwn(record)));
  if (!window) return own;

  const { date, subject } = catalogue.columns;
  const isAnswer = (record: number): boolean =>
    ANSWER_TYPES.includes(catalogue.type(record)) && subject[record] === NONE;
  const counts = new Uint8Array(catalogue.count);
  const answers: number[] = [];
  for (let record = 0; record < catalogue.count; record++) {
    const capture = captureOf(record);
    if (capture[0] !== record) continue;
    // The answer dates its whole capture, so that midnight never parts it from its request.
    const answer = capture.find(isAnswer);
    if (answer !== undefined && own[answer]) answers.push(date[answer]);
    if (isInWindow(window, date[answer ?? record])) for (const member of capture) counts[member] = own[member];
  }
  const path = end - start < catalogue.sources.length ? catalogue.sources.at(start)?.path : undefined;
  checkDates(answers, window, path ? `The crawl with ${path}` : "The crawl", warn);
  return counts;
}

function checkDates(all: readonly number[], window: TimeWindow, name: string, warn: Warn): void {
  const dates = Float64Array.from(all.filter((date) => date !== 0)).sort();
  if (!dates.some((date) => isInWindow(window, date))) {
    const [first, last] = [dates.at(0), dates.at(-1)];
    const span =
      first && last ? `Its captures run from ${timeOf(first)} to ${timeOf(last)}` : "It has none with a date";
    throw new SitecarveError("empty-window", `${name} has no capture ${describeWindow(window)}. ${span}.`);
  }
  if (dates.length === all.length) return;
  const message = `--from and --until leave out ${counted(all.length - dates.length, "capture")} with no readable date.`;
  warn({ code: "undated-captures", message });
}
