// The page lists and datapackage.json of a WACZ that `remove` writes: the input's, less what reveals removed content.
import { localName, type ZipEntry } from "../../archive/containers/zip.js";
import { sourceName } from "../../archive/record.js";
import { ANSWER_TYPES, NONE, type Crawl } from "../../crawl/crawl.js";
import { isFragment } from "../../crawl/embedded.js";
import { readPageList } from "../../crawl/scan/crawlers/wacz.js";
import { requiredCrawls } from "../../export/missing-originals.js";
import type { CaptureIndex } from "../../export/wacz/cdxj.js";
import { jsonLine, LIST_HEADER, MAIN_LIST, pageEntryFor } from "../../export/wacz/page-list.js";
import type { Packager } from "../../export/wacz/wacz.js";
import { METADATA_FIELDS } from "../../labels/metadata.js";
import { groupBy } from "../../run/collections.js";
import type { Warn } from "../../run/run.js";
import { counted } from "../../run/wording.js";
import { stringsIn, type InputMetadata } from "./inputs.js";
import type { Removal } from "./removal.js";

/** The files of a WACZ that the new one has its own of. */
const REBUILT_FILE = /^(?:[^/]+\/)?(?:indexes\/|datapackage(?:-digest)?\.json$)|\.wacz$/;

/**
 * `description` overrides the input's fields, and `fallback` fills in what those lack. Pages that came from plain WARC
 * files are added to the main page list.
 */
export function carriedPackager(
  removal: Removal,
  inputs: readonly InputMetadata[],
  records: Uint32Array,
  { fallback, description }: Record<"fallback" | "description", object>,
): Packager {
  const lists = groupBy(
    inputs.flatMap(({ pageLists }) => pageLists),
    ({ entry }) => entry.slice(entry.lastIndexOf("/") + 1),
  );
  return (index) => {
    const fields = inputs.length === 1 ? inputs[0].fields : [];
    const lacksMainPage = fields.some(([name, value]) => /^mainPageUrl$/i.test(name) && removal.isRevealedBy(value));
    const isCarried = ([name, value]: [string, unknown]): boolean =>
      !removal.isRevealedBy(value) && !(lacksMainPage && name.startsWith("mainPage"));
    const linesOf = (name: string): AsyncGenerator<string> =>
      carriedLines(
        removal,
        lists.get(name) ?? [],
        name === MAIN_LIST ? unlistedPages(removal, records, index) : [],
        index,
      );
    return {
      pageLists: new Map(Array.from(new Set([MAIN_LIST, ...lists.keys()]), (name) => [name, linesOf(name)])),
      description: { ...fallback, ...Object.fromEntries(fields.filter(isCarried)), ...description },
      requires: requiredCrawls(removal.crawl, records),
    };
  };
}

/** Joins page lists under one header line. A line that needs no change keeps its bytes. */
async function* carriedLines(
  removal: Removal,
  lists: readonly ZipEntry[],
  added: readonly object[],
  index: CaptureIndex,
): AsyncGenerator<string> {
  let isFirst = true;
  for (const list of lists) {
    for await (const [line, fields] of readPageList(list)) {
      const { url } = fields;
      if (typeof url === "string" && isFirst) yield jsonLine(LIST_HEADER);
      let carried: object | undefined;
      if (typeof url === "string")
        carried = lineAfterRemoval(removal, url, withoutDescriptions(removal, fields), index);
      else if (isFirst) carried = withoutDescriptions(removal, fields);
      if (carried) yield carried === fields ? `${line}\n` : jsonLine(carried);
      isFirst = false;
    }
  }
  yield* [...(isFirst ? [LIST_HEADER] : []), ...added].map(jsonLine);
}

/** Returns the same object if none of its fields reveals what is removed. */
function withoutDescriptions(removal: Removal, fields: Record<string, unknown>): Record<string, unknown> {
  const { descriptions } = removal.searchResults;
  const entries = Object.entries(fields);
  const kept = entries.filter(([, value]) => !stringsIn(value).some((text) => descriptions.has(text)));
  return kept.length === entries.length ? fields : Object.fromEntries(kept);
}

/**
 * What becomes of a page's line, which stands for the capture that is nearest to it in time. It is the same object if
 * nothing of it is removed, a line for another capture if only that one is, and undefined if the page is gone.
 */
function lineAfterRemoval(
  removal: Removal,
  url: string,
  fields: Record<string, unknown>,
  index: CaptureIndex,
): object | undefined {
  const { crawl, takedown } = removal;
  const { addresses, records } = crawl;
  if (removal.isRevealedBy(url)) return undefined;
  const address = addresses.find(url);
  if (address === NONE) return fields;
  const landing = addresses.landing(address);
  const distance = (record: number): number => Math.abs(records.date(record) - Date.parse(String(fields.ts))) || 0;
  const answers = [...addresses.records(landing)].filter((record) => ANSWER_TYPES.includes(records.type(record)));
  const capture = answers.sort((a, b) => distance(a) - distance(b)).at(0);
  if (capture === undefined || !takedown.causeOf(capture)) {
    return removal.withoutListedText.has(landing) && "text" in fields ? { ...fields, text: undefined } : fields;
  }
  const other = addresses.page(landing) === NONE ? undefined : pageEntryFor(crawl, addresses.page(landing), index);
  return other && { ...other, seed: fields.seed };
}

/** The pages that came from plain WARC files, the seeds first. */
function unlistedPages({ crawl }: Removal, kept: Uint32Array, index: CaptureIndex): object[] {
  const { addresses, records, sources } = crawl;
  const isUnlisted = (record: number): boolean =>
    records.kind(record) === "page" && sources[records.source(record)].entry === null;
  const pages = new Set(Array.from(kept.filter(isUnlisted), (record) => records.address(record)));
  const seeds = new Set(
    crawl.seeds.map(({ url }) => addresses.find(url)).flatMap((seed) => (seed === NONE ? [] : addresses.landing(seed))),
  );
  return [...new Set([...seeds, ...pages])]
    .filter((page) => pages.has(page) && addresses.page(page) !== NONE && (seeds.has(page) || !isFragment(crawl, page)))
    .flatMap((page) => {
      const entry = pageEntryFor(crawl, addresses.page(page), index);
      return entry ? { ...entry, ...(seeds.has(page) && { seed: true }) } : [];
    });
}

/** Warns of the fields that are not carried over. A removed main page or seed is no surprise, and gets no warning. */
export function warnOfDescriptions(
  { isRevealedBy }: Removal,
  path: string,
  { fields, warcinfo }: InputMetadata,
  warn: Warn,
): void {
  const described = [...fields, ...warcinfo.filter(([name]) => METADATA_FIELDS.some((field) => field === name))];
  const names = new Set(
    described.flatMap(([name, value]) => (isRevealedBy(value) && !name.startsWith("mainPage") ? name : [])),
  );
  if (names.size === 0) return;
  const message = `The output does not take over its ${[...names].join(", ")}, which tells of what is removed. --metadata gives another.`;
  warn({ code: "description-left-out", message, file: path });
}

/** A crawler's logs name every page, and are not records, so nothing can be taken out of them. */
export function warnOfOtherFiles({ sources }: Crawl, { all, pageLists }: InputMetadata, warn: Warn): void {
  const carried = new Set([...sources, ...pageLists].map(sourceName));
  const others = all.filter((entry) => !carried.has(sourceName(entry)) && !REBUILT_FILE.test(localName(entry)));
  if (others.length === 0) return;
  const message = `The output is without ${counted(others.length, "other file")} of this package, such as ${others[0].entry}, which may name what is removed.`;
  warn({ code: "package-files-left-out", message, file: others[0].path });
}
