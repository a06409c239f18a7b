import type { Warn } from "../../run/run.js";
import { ANSWER_TYPES, NONE, type Records } from "../crawl.js";
import { checkWindow, isInWindow, type TimeWindow } from "../window.js";
import type { Catalogue } from "./catalogue.js";

/** Which of the scanned records count as the crawl. The others only serve as the originals of its revisits. */
export interface CrawlExtent {
  /** The first source that counts, and the one after the last. */
  sources: readonly [start: number, end: number];
  window: TimeWindow | undefined;
}

/** 1 for each record that counts, or undefined if all do. Throws if the window holds no capture. */
export function countedRecords(
  catalogue: Catalogue,
  captureOf: Records["capture"],
  { sources: [start, end], window }: CrawlExtent,
  warn: Warn,
): Uint8Array | undefined {
  if (!window && end - start === catalogue.sources.length) return undefined;
  const isInSources = (record: number): boolean => catalogue.source(record) >= start && catalogue.source(record) < end;
  const isInCrawl = new Uint8Array(catalogue.count).map((_, record) => Number(isInSources(record)));
  if (!window) return isInCrawl;

  const { date, subject } = catalogue.columns;
  const isAnswer = (record: number): boolean =>
    ANSWER_TYPES.includes(catalogue.type(record)) && subject[record] === NONE;
  const isCounted = new Uint8Array(catalogue.count);
  const answerDates: number[] = [];
  for (let record = 0; record < catalogue.count; record++) {
    const capture = captureOf(record);
    if (capture[0] !== record) continue;
    // A capture has its answer's date. A request at 23:59:59 and its response at 00:00:01 stay together.
    const answer = capture.find(isAnswer);
    if (answer !== undefined && isInCrawl[answer]) answerDates.push(date[answer]);
    if (isInWindow(window, date[answer ?? record])) for (const member of capture) isCounted[member] = isInCrawl[member];
  }
  const path = end - start < catalogue.sources.length ? catalogue.sources.at(start)?.path : undefined;
  checkWindow(answerDates, window, path ? `The crawl with ${path}` : "The crawl", warn);
  return isCounted;
}
