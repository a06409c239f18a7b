import type { Warn } from "../../run/run.js";
import { idColumn, type Column } from "../columns.js";
import { CONTENT_KINDS, contentKind } from "../content.js";
import { NONE } from "../crawl.js";
import { EMPTY_PAYLOAD } from "../part.js";
import type { Catalogue } from "./catalogue.js";
import { originalFinder } from "./originals.js";

/**
 * For each revisit, the record that holds its payload, and NONE for other records. A revisit with no HTTP headers of
 * its own, or with those of a 304, takes its original's status, media type and redirect.
 */
export function resolveRevisits(catalogue: Catalogue): Column {
  const revisits = catalogue.recordsOf(["revisit"]);
  const originals = idColumn(catalogue.count, revisits.length > 0 ? catalogue.count : 0, () => NONE);
  if (revisits.length === 0) return originals;
  const findOriginal = originalFinder(catalogue);
  for (const revisit of revisits) originals[revisit] = findOriginal(revisit);
  for (const revisit of revisits) {
    const original = followRevisits(catalogue, originals, revisit);
    if (original !== NONE) inherit(catalogue, revisit, original);
  }
  return originals;
}

/** Of the revisits that count, which without `counts` is all of them. */
export function warnOfMissingOriginals(
  catalogue: Catalogue,
  originals: Column,
  counts: Uint8Array | undefined,
  warn: Warn,
): void {
  for (const record of catalogue.recordsOf(["revisit"])) {
    if (originals[record] !== NONE || counts?.[record] === 0) continue;
    const message = `No input has the original of the revisit of ${catalogue.url(record)}. Add the crawl that has it.`;
    warn(catalogue.warning(record, "missing-original", message));
  }
}

/** A revisit can name another revisit. Points each one on the way at the end of the chain; a loop has none. */
function followRevisits(catalogue: Catalogue, originals: Column, start: number): number {
  const chain = new Set<number>();
  let record = start;
  while (record !== NONE && catalogue.type(record) === "revisit") {
    chain.add(record);
    record = chain.has(originals[record]) ? NONE : originals[record];
  }
  for (const revisit of chain) originals[revisit] = record;
  return record;
}

function inherit(catalogue: Catalogue, revisit: number, original: number): void {
  const { status, mime, location, flags, kind, subject } = catalogue.columns;
  if (status[revisit] === 0 || status[revisit] === 304) {
    status[revisit] = status[original];
    location[revisit] = location[original];
    mime[revisit] = NONE;
  }
  if (mime[revisit] === NONE) mime[revisit] = mime[original];
  // The original's bytes were looked at. A revisit that declares something else has only its headers to go by.
  if (status[revisit] === status[original] && mime[revisit] === mime[original] && subject[original] === NONE) {
    kind[revisit] = kind[original];
  } else {
    const declared = { url: catalogue.url(revisit), status: status[revisit], mime: catalogue.mime(revisit) };
    kind[revisit] = CONTENT_KINDS.indexOf(contentKind(declared));
  }
  if (subject[revisit] !== NONE) kind[revisit] = CONTENT_KINDS.indexOf(undefined);
  flags[revisit] = (flags[revisit] & ~EMPTY_PAYLOAD) | (flags[original] & EMPTY_PAYLOAD);
}
