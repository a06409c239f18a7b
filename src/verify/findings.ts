import { detach } from "../features/detach.js";
import { MAX_FINDINGS_OF_A_KIND } from "./limits.js";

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

export interface Where extends Pick<Finding, "file" | "offset"> {
  /** For a fault of a record itself: a key that is the same for this fault in any file that has the record. */
  subject?: string;
}

/** Of the findings that have a subject, and so may be the crawl's fault. */
export interface Suspects {
  subjects: ReadonlySet<string>;
  codes: ReadonlySet<string>;
}

const HABITS = {
  "browsertrix-revisit-request": "Browsertrix ties a revisit's request to the response that it did not write.",
  "wget-revisit-digest": "wget gives a revisit the block digest of no bytes.",
};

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
    const { file, offset, subject } = where;
    this.#all.push({
      severity,
      code,
      origin,
      // One with no message is counted, and not listed.
      message: count > MAX_FINDINGS_OF_A_KIND ? "" : detach(message),
      file,
      ...(offset !== undefined && { offset }),
      ...(subject !== undefined && { subject }),
    });
  }

  /** Adds what was found ahead of its turn. */
  append(early: Findings): void {
    for (const finding of early.#all)
      this.add(finding.severity, finding.code, finding.message, finding, finding.origin);
  }

  addHabit(code: Habit["code"]): void {
    this.#habits.set(code, (this.#habits.get(code) ?? 0) + 1);
  }

  suspects(): Suspects {
    const suspects = this.#all.filter(({ subject }) => subject !== undefined);
    return {
      subjects: new Set(suspects.flatMap(({ subject }) => subject ?? [])),
      codes: new Set(suspects.map(({ code }) => code)),
    };
  }

  /** What was found in the crawl too was not caused by filtering it, and becomes a warning. */
  excuse(inCrawl: Findings): void {
    const known = new Set(inCrawl.#all.map(({ code, subject = "" }) => `${code} ${subject}`));
    for (const finding of this.#all) {
      if (finding.subject === undefined || !known.has(`${finding.code} ${finding.subject}`)) continue;
      finding.severity = "warning";
      finding.origin = "input";
      finding.message &&= `${finding.message} The crawl has the same fault.`;
    }
  }

  /** The reader's remarks on a record's fields are the crawl's too, unless the record was changed or is foreign. */
  excuseBadFields(): void {
    const placeOf = ({ file, offset }: Where): string => `${offset ?? ""} ${file}`;
    const altered = new Set(
      this.#all.filter(({ code }) => code === "changed-record" || code === "foreign-record").map(placeOf),
    );
    for (const finding of this.#all)
      if (finding.code === "bad-field" && !altered.has(placeOf(finding))) finding.origin = "input";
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
