// What the checks find. Each adds to one `Findings`, which becomes the result of `verify`.
import { detach } from "../run/detach.js";

/** Further findings with the same code are counted, but not listed. */
const MAX_LISTED_PER_CODE = 10_000;

const HABITS = {
  "browsertrix-revisit-request": "Browsertrix ties a revisit's request to the response that it did not write.",
  "wget-revisit-digest": "wget gives a revisit the block digest of no bytes.",
};

export interface Finding {
  /** An error means that the archive is damaged, or lost something of its crawl. Anything else is a warning. */
  severity: "error" | "warning";
  /** Stable, so that scripts can match on it. */
  code: string;
  /** "input" where the crawl is known to have had the fault before it was filtered. */
  origin: "archive" | "input";
  message: string;
  file: string;
  /** Where the record starts in the file as stored. */
  offset?: number;
}

/** A departure from the standard that a crawler is known for, and that loses nothing. */
export interface Habit {
  code: keyof typeof HABITS;
  message: string;
  /** How many records show it. */
  records: number;
}

/** What a finding is about. */
export interface Where extends Pick<Finding, "file" | "offset"> {
  /** For a fault of a record itself: a key that is the same in any file that has the record, so in the crawl too. */
  faultKey?: string;
}

/** The faults of records themselves, which the crawl may have had already: their `faultKey`s and their codes. */
export interface RecordFaults {
  keys: ReadonlySet<string>;
  codes: ReadonlySet<string>;
}

export class Findings {
  readonly #all: (Finding & Where)[] = [];
  readonly #countsByCode = new Map<string, number>();
  readonly #habits = new Map<Habit["code"], number>();

  add(
    severity: Finding["severity"],
    code: string,
    message: string,
    where: Where,
    origin: Finding["origin"] = "archive",
  ): void {
    const count = (this.#countsByCode.get(code) ?? 0) + 1;
    this.#countsByCode.set(code, count);
    const { file, offset, faultKey } = where;
    this.#all.push({
      severity,
      code,
      origin,
      // An empty message means that the finding is counted, but not listed.
      message: count > MAX_LISTED_PER_CODE ? "" : detach(message),
      file,
      ...(offset !== undefined && { offset }),
      ...(faultKey !== undefined && { faultKey }),
    });
  }

  /** Adds findings that were gathered apart, so that the order of the list does not depend on that of the work. */
  append(other: Findings): void {
    for (const finding of other.#all)
      this.add(finding.severity, finding.code, finding.message, finding, finding.origin);
  }

  addHabit(code: Habit["code"]): void {
    this.#habits.set(code, (this.#habits.get(code) ?? 0) + 1);
  }

  recordFaults(): RecordFaults {
    const faults = this.#all.filter(({ faultKey }) => faultKey !== undefined);
    return {
      keys: new Set(faults.flatMap(({ faultKey }) => faultKey ?? [])),
      codes: new Set(faults.map(({ code }) => code)),
    };
  }

  /** What was found in the crawl too was not caused by filtering it, and becomes a warning. */
  attributeToCrawl(inCrawl: Findings): void {
    const known = new Set(inCrawl.#all.map(({ code, faultKey = "" }) => `${code} ${faultKey}`));
    for (const finding of this.#all) {
      if (finding.faultKey === undefined || !known.has(`${finding.code} ${finding.faultKey}`)) continue;
      finding.severity = "warning";
      finding.origin = "input";
      finding.message &&= `${finding.message} The crawl has the same fault.`;
    }
  }

  /** A field that the reader could not parse came from the crawl, unless the record is changed or not the crawl's. */
  attributeBadFieldsToCrawl(): void {
    const positionOf = ({ file, offset }: Where): string => `${offset ?? ""} ${file}`;
    const altered = new Set(
      this.#all.filter(({ code }) => code === "changed-record" || code === "foreign-record").map(positionOf),
    );
    for (const finding of this.#all)
      if (finding.code === "bad-field" && !altered.has(positionOf(finding))) finding.origin = "input";
  }

  count(severity: Finding["severity"]): number {
    return this.#all.filter((finding) => finding.severity === severity).length;
  }

  list(): Finding[] {
    return this.#all.flatMap(({ severity, code, origin, message, file, offset }) =>
      message ? { severity, code, origin, message, file, ...(offset !== undefined && { offset }) } : [],
    );
  }

  habits(): Habit[] {
    return Array.from(this.#habits, ([code, records]) => ({ code, message: HABITS[code], records }));
  }
}
