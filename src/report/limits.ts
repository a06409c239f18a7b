/**
 * Scores and reasons that one report holds for all its sites together, or two for each page if that is more. Past
 * it, a site keeps those of its own pages and the pages near it, the borderline ones first.
 */
export const MAX_EXPLANATIONS = 100_000;

/** A longer title is cut short in the report. */
export const MAX_TITLE_LENGTH = 300;
