// Warns where a site's archive has less or more than the person who asked for it would expect.
import { countAssets } from "../crawl/assets.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import { locationOf } from "./facts.js";
import { isKept, type Reason } from "./select/reasons.js";
import { keepsAddress, overrideOn, type Selection } from "./select/selection.js";

type Surprise = [code: string, message: string];

/** Warns wherever a takedown reaches further, or less far, than its override says. */
export function warnOfTakedowns(
  crawl: Crawl,
  selections: readonly Selection[],
  decisions: readonly Reason[],
  warn: Warn,
): void {
  const reported = new Set<string>();
  for (const selection of selections) {
    for (const [record, reason] of [...selection.kept, ...selection.leftOut]) {
      const surprise =
        revisitSurprise(crawl, selection, record, reason) ??
        (reason === "override-out" ? keptElsewhereSurprise(crawl, selection, record, decisions) : undefined);
      if (!surprise) continue;
      const seed = selection.site.seed.url;
      const [code, message] = [surprise[0], `For ${seed}, ${surprise[1]}`];
      if (!reported.has(message)) warn({ code, message, seed, ...locationOf(crawl, record) });
      reported.add(message);
    }
  }
}

/** A takedown of a revisit or of its original bears on the other. */
function revisitSurprise(
  crawl: Crawl,
  { site, kept }: Selection,
  record: number,
  reason: Reason,
): Surprise | undefined {
  const { records } = crawl;
  const original = records.original(record);
  if (original === NONE) return undefined;
  const [url, originalUrl] = [records.url(record), records.url(original)];
  if (reason === "original-out") {
    const message = `${url} is left out: it repeats ${originalUrl}, which is overridden as out. Override it as in to keep both.`;
    return ["revisit-taken-down", message];
  }
  if (kept.has(record) && overrideOn(crawl, site, original) === false) {
    const message = `${originalUrl} is overridden as out, but is kept: it holds the content of ${url}, which is overridden as in.`;
    return ["original-kept", message];
  }
  if (reason !== "override-out" || !kept.has(original)) return undefined;
  return ["content-kept", `${url} is left out, but the same content is kept as ${originalUrl}.`];
}

/** The record is overridden as out, but its content stays: for another seed, or at the end of its redirect. */
function keptElsewhereSurprise(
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

/** A crawler fetches a shared stylesheet once, so a `--from` within a crawl can keep pages and drop their style. */
export function warnOfCutAssets(crawl: Crawl, selections: readonly Selection[], warn: Warn): void {
  const { addresses, records } = crawl;
  const isCutDocument = (address: number): boolean =>
    addresses
      .outsideWindow(address)
      .some((record) => records.status(record) === 200 && records.kind(record) !== "page");
  for (const selection of crawl.window ? selections : []) {
    const { seed, boundary } = selection.site;
    const pages = boundary.inside.map((page) => crawl.pages.address(page));
    const { outsideWindow } = countAssets(crawl, pages, (address) => keepsAddress(crawl, selection, address));
    const files = new Set(outsideWindow.keys());
    for (const page of pages) for (const link of addresses.links(page)) if (isCutDocument(link)) files.add(link);
    if (files.size === 0) continue;
    const [example] = Array.from(files, (file) => addresses.url(file)).sort();
    const loss = `${counted(files.size, "file")} that its pages load or link to, such as ${example}`;
    const message = `For ${seed.url}, --from and --until leave out ${loss}. Widen them to take in the whole crawl.`;
    warn({ code: "assets-outside-window", message, seed: seed.url });
  }
}
