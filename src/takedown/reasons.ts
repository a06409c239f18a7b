// A file of its own, so that the command line can print these without loading the search.

/** Why something is removed: the result's word, and what it means. */
export const REMOVAL_REASONS = {
  named: "Named",
  spelling: "Another spelling",
  redirect: "Redirects to it",
  alternate: "The same page in another form",
  size: "The same picture in another size",
  "only-used": "Used by nothing else",
  revisit: "Repeats its content",
  description: "The crawler's notes on it",
  copy: "Holds a copy",
} as const;

export type RemovalReason = keyof typeof REMOVAL_REASONS;
