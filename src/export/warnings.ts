import { NONE, type Crawl } from "../crawl/crawl.js";
import type { Warn } from "../run/run.js";
import { placeOf } from "./facts.js";
import { isKept, type Reason } from "./select/reasons.js";
import { verdictOn, type Selection } from "./select/selection.js";

type Surprise = [code: string, message: string];

/** Warns wherever a takedown reaches further, or less far, than its override says. */
export function warnOfTakedowns(
  crawl: Crawl,
  selections: readonly Selection[],
  decisions: readonly Reason[],
  warn: Warn,
): void {
  const told = new Set<string>();
  for (const selection of selections) {
    for (const [record, reason] of [...selection.kept, ...selection.refused]) {
      const surprise =
        throughRevisit(crawl, selection, record, reason) ??
        (reason === "override-out" ? stillThere(crawl, selection, record, decisions) : undefined);
      if (!surprise) continue;
      const seed = selection.site.seed.url;
      const [code, message] = [surprise[0], `For ${seed}, ${surprise[1]}`];
      if (!told.has(message)) warn({ code, message, seed, ...placeOf(crawl, record) });
      told.add(message);
    }
  }
}

function throughRevisit(crawl: Crawl, { site, kept }: Selection, record: number, reason: Reason): Surprise | undefined {
  const { records } = crawl;
  const original = records.original(record);
  if (original === NONE) return undefined;
  const [url, originalUrl] = [records.url(record), records.url(original)];
  if (reason === "original-out") {
    const message = `${url} is left out: it repeats ${originalUrl}, which is overridden as out. Override it as in to keep both.`;
    return ["revisit-taken-down", message];
  }
  if (kept.has(record) && verdictOn(crawl, site, original) === false) {
    const message = `${originalUrl} is overridden as out, but is kept: it holds the content of ${url}, which is overridden as in.`;
    return ["original-kept", message];
  }
  if (reason !== "override-out" || !kept.has(original)) return undefined;
  return ["content-kept", `${url} is left out, but the same content is kept as ${originalUrl}.`];
}

function stillThere(
  { records, addresses }: Crawl,
  { site: { overrides }, kept }: Selection,
  record: number,
  decisions: readonly Reason[],
): Surprise | undefined {
  const [url, address] = [records.url(record), records.address(record)];
  // It is there as an original, which has a warning of its own.
  if (kept.has(record) || address === NONE) return undefined;
  // A correction only says that a document is not this site's.
  if (overrides.verdict(url) !== false && overrides.documentVerdict(url) === false) return undefined;
  if (isKept(decisions[record])) {
    return ["content-kept", `${url} is overridden as out, but is kept for another seed.`];
  }
  // An override that names only a redirect to a page gets its warning when it is matched.
  const landing = addresses.landing(address);
  if (addresses.page(landing) !== NONE || !addresses.records(landing).some((end) => kept.has(end))) return undefined;
  return ["content-kept", `${url} is left out, but the file that it redirects to is kept: ${addresses.url(landing)}`];
}
