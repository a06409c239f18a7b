// The list that `remove` takes. A line that is misread would leave a page public, so it is stricter than the others.
import type { Crawl } from "../crawl/crawl.js";
import { SitecarveError } from "../run/errors.js";
import { nearestName } from "../run/misspellings.js";
import { counted } from "../run/wording.js";
import { canonicalKey } from "../url/canonical-key.js";
import { typeIn, urlIn } from "./cells.js";
import { entriesOf } from "./entries.js";
import { overridesFor, unmatched, type OverrideFile, type Overrides } from "./overrides.js";
import { readList } from "./read.js";
import type { ListRow } from "./table.js";
import { listError, quoted } from "./text.js";

/** Messages give this in place of a file's name, for URLs from the command line. */
const URL_FLAG = "--url";

const MOST_LINES_SHOWN = 20;
const MOST_EDITS = 4;

/** As overrides for every seed. `in` rows are exceptions to a prefix, and to what goes with a page. */
export async function readRemovals(path: string | undefined, typed: readonly string[]): Promise<OverrideFile> {
  const rows = path === undefined ? [] : await rowsOf(path);
  const given = typed.map((url): ListRow => {
    if (urlIn(url) === undefined)
      throw new SitecarveError("bad-list", `${URL_FLAG} ${url} is not a URL. Give one with its host.`);
    return { line: 0, url, label: "out", seed: "", pagesOnly: "", type: "" };
  });
  const part = [...rows, ...given].find(({ url }) => /#./.test(url));
  if (part) {
    const problem = `${quoted(part.url)} is a part of a page, and only whole captures can be removed. To remove the page, leave out the # and what follows.`;
    throw part.line > 0 && path ? listError(path, part.line, problem) : new SitecarveError("bad-list", problem);
  }
  return entriesOf(path ?? URL_FLAG, { rows: [...rows, ...given], labelled: true });
}

async function rowsOf(path: string): Promise<ListRow[]> {
  const { rows, labelled, unread } = await readList(path);
  const skipped = unread().at(0);
  if (skipped) {
    throw listError(
      path,
      skipped.line,
      `${quoted(skipped.cell)} would be passed over. Put each URL, with its host, on a line of its own.`,
    );
  }
  for (const { line, label, pagesOnly, type } of labelled ? rows : []) {
    if (!/^(?:in|out)$/i.test(label))
      throw listError(
        path,
        line,
        `${quoted(label)} does not say whether to remove it. Write out or in, or list the URLs alone.`,
      );
    if (/^[yt1]/i.test(pagesOnly))
      throw listError(path, line, "a pages-only row moves a boundary, and is no takedown. List the URLs to remove.");
    if (typeIn(type) === "correction")
      throw listError(path, line, "a correction moves a boundary, and is no takedown. List the URLs to remove.");
  }
  const removals = rows.map((row) => ({ ...row, seed: "", label: labelled ? row.label : "out" }));
  if (removals.some(({ label }) => /^out$/i.test(label))) return removals;
  throw new SitecarveError("empty-list", `${path} names nothing to remove. Put one URL on each line.`);
}

/** The rules of a list, once it is sure that each speaks of something in the archives. */
export function matchRemovals(file: OverrideFile, crawl: Crawl): Overrides {
  const missing = unmatched(file.bySeed.get("") ?? [], crawl);
  if (missing.length === 0) return overridesFor(file, "", crawl);
  const byKey = urlsByKey(crawl);
  const lines = missing.slice(0, MOST_LINES_SHOWN).map((entry) => {
    const where = entry.line > 0 ? `${file.path}, line ${entry.line}: ` : "";
    return `${where}${quoted(entry.url)} matches nothing in the archives.${hintFor(entry.url, byKey)}`;
  });
  const more =
    missing.length > MOST_LINES_SHOWN ? [`So do ${counted(missing.length - MOST_LINES_SHOWN, "more line")}.`] : [];
  throw new SitecarveError("unmatched-url", [...lines, ...more, "Nothing was written."].join("\n"));
}

/**
 * The captured URLs by a viewer's key, which ignores the likeliest typing errors: `www.`, a final slash, letter case.
 */
function urlsByKey({ addresses }: Crawl): Map<string, string> {
  const byKey = new Map<string, string>();
  for (let address = 0; address < addresses.count; address++) {
    if (addresses.records(address).length > 0) byKey.set(canonicalKey(addresses.url(address)), addresses.url(address));
  }
  return byKey;
}

function hintFor(url: string, byKey: ReadonlyMap<string, string>): string {
  const { name, edits } = nearestName(canonicalKey(url.replace(/\*+$/, "")), byKey.keys());
  return edits <= MOST_EDITS ? ` The nearest is ${String(byKey.get(name))}` : "";
}
