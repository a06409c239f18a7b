// Apart from the tests for them, so that `--help` does not wait for those.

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

/** A reason why a person should look at a site. */
export interface Review {
  code: (typeof REVIEW_CODES)[number];
  message: string;
}
