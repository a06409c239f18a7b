// `--from` and `--until`: dates as people write them. One that could be read in two ways is refused.
import { DateTime, type DateTimeUnit } from "luxon";
import type { TimeWindow } from "../crawl/window.js";
import { UsageError } from "../run/errors.js";
import { quoted } from "./text.js";

/** Luxon's formats for a date whose separators have become spaces, by the stretch of time that each names. */
const FORMATS: readonly [DateTimeUnit, string[]][] = [
  ["year", ["yyyy"]],
  ["month", ["yyyy M", "yyyyMM", "M yyyy", "MMM yyyy", "MMMM yyyy"]],
  ["day", ["yyyy M d", "yyyyMMdd", "d M yyyy", "M d yyyy", "d MMM yyyy", "d MMMM yyyy", "MMM d yyyy", "MMMM d yyyy"]],
  // The Wayback Machine's timestamps.
  ["hour", ["yyyyMMddHH"]],
  ["minute", ["yyyyMMddHHmm"]],
  ["second", ["yyyyMMddHHmmss"]],
];

const TIME_OF_DAY = /(?:T|,? +)(\d\d?):(\d\d)(:\d\d)?([.,]\d+)? *(?:UTC|GMT)?(Z|[+-]\d\d(?::?\d\d)?)?$/i;

/** The time that `--from` and `--until` allow. A year, a month, a day or a minute counts whole, in UTC. */
export function parseWindow(from: string | Date | undefined, until: string | Date | undefined): TimeWindow {
  const window = {
    from: from === undefined ? -Infinity : parseDate("--from", from).from,
    until: until === undefined ? Infinity : parseDate("--until", until).until,
  };
  if (window.from > window.until) throw new UsageError("--from is later than --until. Swap them.");
  return window;
}

function parseDate(flag: string, given: string | Date): TimeWindow {
  if (given instanceof Date && !Number.isNaN(given.getTime())) return { from: +given, until: +given };
  const text = String(given).trim();
  const readings = text.length > 50 ? [] : readingsOf(text);
  const starts = [...new Set(readings.map(({ start }) => start.toISODate()))];
  if (starts.length > 1) {
    throw new UsageError(`${flag} ${quoted(text)} could be ${starts.join(" or ")}. Write the year first.`);
  }
  if (starts.length === 0) {
    throw new UsageError(
      `${flag} takes a date such as 2024-05-31 or 2024-05-31T18:00:00Z, and ${quoted(text)} is none.`,
    );
  }
  const [{ start, unit }] = readings;
  return { from: start.toMillis(), until: start.endOf(unit).toMillis() };
}

function readingsOf(text: string): { start: DateTime; unit: DateTimeUnit }[] {
  const time: (string | undefined)[] | null = TIME_OF_DAY.exec(text);
  const date = text
    .replace(TIME_OF_DAY, "")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, "")
    .replace(/[\s/.,-]+/g, " ");
  const dates = FORMATS.flatMap(([unit, formats]) =>
    formats.map((format) => ({ start: DateTime.fromFormat(date, format, { zone: "utc", locale: "en" }), unit })),
  ).filter(({ start }) => start.isValid);
  // 240601 is no month of the year 2406.
  if (!time) return dates.filter(({ start }) => !/^\d{6}$/.test(date) || (start.year >= 1990 && start.year < 2100));

  const [, hour = "", minute = "", second = "", fraction = "", zone = "Z"] = time;
  const clock = `${hour.padStart(2, "0")}:${minute}${second}${fraction}${zone.toUpperCase()}`;
  const unit: DateTimeUnit = fraction ? "millisecond" : second ? "second" : "minute";
  return dates
    .filter((day) => day.unit === "day")
    .map((day) => ({ start: DateTime.fromISO(`${String(day.start.toISODate())}T${clock}`, { zone: "utc" }), unit }))
    .filter(({ start }) => start.isValid);
}
