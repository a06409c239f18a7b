// In a file of their own, so that `--help` and the reports' browser code can import them without the checks.

/** The gravest first. Only `diff` can tell `replaced` and `shrunk`. */
export const REVIEW_CODES = [
  "no-site",
  "replaced",
  "seed-left-site",
  "shrunk",
  "missing-originals",
  "thin-capture",
  "doubtful-boundary",
] as const;

/** Ends the message of a doubtful boundary, except in a report. */
export const REPORT_ADVICE = " Review it with --report before you rely on it.";

/** A reason why a person should look at a site. */
export interface Review {
  code: (typeof REVIEW_CODES)[number];
  message: string;
}
