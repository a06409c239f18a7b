// What an archive says beside its records, carried over with nothing of what was removed.
import { localName, type ZipEntry } from "../archive/containers/zip.js";
import { readRecordAt } from "../archive/read.js";
import { nameOf } from "../archive/record.js";
import { ANSWER_TYPES, NONE, type Crawl } from "../crawl/crawl.js";
import { isFragment } from "../crawl/embedded.js";
import { blockFields } from "../crawl/scan/crawlers/fields.js";
import { filesOfPackage, readManifest, readPageList } from "../crawl/scan/crawlers/wacz.js";
import { requiredCrawls } from "../export/missing-originals.js";
import type { Info } from "../export/provenance.js";
import type { CaptureIndex } from "../export/wacz/cdxj.js";
import { entryFor, jsonLine, LIST_HEADER, MAIN_LIST } from "../export/wacz/page-list.js";
import type { Packager } from "../export/wacz/wacz.js";
import { METADATA_FIELDS } from "../labels/metadata.js";
import { firstWhere, groupBy } from "../run/collections.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import type { Removal } from "./removal.js";
import type { ListedText } from "./search/traces.js";

/** What one input says of itself beside its records. */
export interface Package extends Awaited<ReturnType<typeof filesOfPackage>> {
  /** The fields of datapackage.json that a new one would not have anew. */
  readonly fields: [name: string, value: unknown][];
  /** The lines of the warcinfo that opens it, if that is ours. */
  readonly statement: Info;
}

/** The new package has its own. */
const REWRITTEN_FIELDS = ["profile", "wacz_version", "resources", "created", "modified", "software", "relation"];
const REBUILT_FILE = /^(?:[^/]+\/)?(?:indexes\/|datapackage(?:-digest)?\.json$)|\.wacz$/;

/** By the path of each input. */
export async function packagesOf(crawl: Crawl): Promise<Map<string, Package>> {
  const packages = new Map<string, Package>();
  for (const [source, { path, entry }] of crawl.sources.entries()) {
    if (packages.has(path)) continue;
    const files = entry === null ? { pageLists: [], manifests: [], all: [] } : await filesOfPackage(path);
    const manifest = files.manifests.find(({ within }) => !within);
    const fields = Object.entries(manifest ? await readManifest(manifest) : {}).filter(
      ([name]) => !REWRITTEN_FIELDS.includes(name),
    );
    packages.set(path, { ...files, fields, statement: await statementOf(crawl, source) });
  }
  return packages;
}

async function statementOf({ records, sources }: Crawl, source: number): Promise<Info> {
  const first = firstWhere(0, records.count, (record) => records.source(record) >= source);
  if (first === records.count || records.source(first) !== source || records.type(first) !== "warcinfo") return [];
  const lines = blockFields((await readRecordAt(sources[source], records.place(first))).block);
  return lines.some(([name, value]) => name === "software" && value.startsWith("sitecarve ")) ? lines : [];
}

/** All the prose that would be carried over, for the search. An entry's title is its own page's. */
export async function* listedTexts({ addresses }: Crawl, packages: Iterable<Package>): AsyncGenerator<ListedText> {
  const descriptionsIn = (value: unknown): ListedText[] =>
    stringsIn(value).flatMap((text) => (/[\s\u3000-\uffff]/.test(text) ? { address: NONE, text } : []));
  for (const { fields, statement, pageLists } of packages) {
    yield* descriptionsIn([fields, statement]);
    for (const list of pageLists) {
      for await (const [, { url, title, text, ...rest }] of readPageList(list)) {
        const address = typeof url === "string" ? addresses.find(url) : NONE;
        if (address !== NONE && typeof text === "string") yield { address: addresses.landing(address), text };
        yield* descriptionsIn(address === NONE ? [title, text, rest] : rest);
      }
    }
  }
}

/** At any depth of some JSON. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Warns of the fields that are not carried over. That a main page or a seed is gone goes without saying. */
export function warnOfDescriptions(
  { isNamedIn }: Removal,
  path: string,
  { fields, statement }: Package,
  warn: Warn,
): void {
  const described = [...fields, ...statement.filter(([name]) => METADATA_FIELDS.some((field) => field === name))];
  const names = new Set(
    described.flatMap(([name, value]) => (isNamedIn(value) && !name.startsWith("mainPage") ? name : [])),
  );
  if (names.size === 0) return;
  const message = `The output does not take over its ${[...names].join(", ")}, which tells of what is removed. --metadata gives another.`;
  warn({ code: "description-left-out", message, file: path });
}

/** A crawler's logs name every page, and are not records, so nothing can be taken out of them. */
export function warnOfOtherFiles({ sources }: Crawl, { all, pageLists }: Package, warn: Warn): void {
  const carried = new Set([...sources, ...pageLists].map(nameOf));
  const others = all.filter((entry) => !carried.has(nameOf(entry)) && !REBUILT_FILE.test(localName(entry)));
  if (others.length === 0) return;
  const message = `The output is without ${counted(others.length, "other file")} of this package, such as ${others[0].entry}, which may name what is removed.`;
  warn({ code: "package-files-left-out", message, file: others[0].path });
}

/** `description` is laid over the source's, and `fallback` under it. Pages of no package's list are added to the main one. */
export function carriedPackager(
  removal: Removal,
  packages: readonly Package[],
  records: Uint32Array,
  { fallback, description }: Record<"fallback" | "description", object>,
): Packager {
  const lists = groupBy(
    packages.flatMap(({ pageLists }) => pageLists),
    ({ entry }) => entry.slice(entry.lastIndexOf("/") + 1),
  );
  return (index) => {
    const fields = packages.length === 1 ? packages[0].fields : [];
    const lacksMainPage = fields.some(([name, value]) => /^mainPageUrl$/i.test(name) && removal.isNamedIn(value));
    const isCarried = ([name, value]: [string, unknown]): boolean =>
      !removal.isNamedIn(value) && !(lacksMainPage && name.startsWith("mainPage"));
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
      const entry =
        typeof url === "string"
          ? entryAfter(removal, url, withoutDescriptions(removal, fields), index)
          : isFirst
            ? withoutDescriptions(removal, fields)
            : undefined;
      if (entry) yield entry === fields ? `${line}\n` : jsonLine(entry);
      isFirst = false;
    }
  }
  yield* [...(isFirst ? [LIST_HEADER] : []), ...added].map(jsonLine);
}

/** The same object if none of its fields tells of what is removed. */
function withoutDescriptions({ traces }: Removal, fields: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(fields);
  const kept = entries.filter(([, value]) => !stringsIn(value).some((text) => traces.descriptions.has(text)));
  return kept.length === entries.length ? fields : Object.fromEntries(kept);
}

/** The entry itself if nothing of it is removed. It stands for the capture that is nearest to it in time. */
function entryAfter(
  removal: Removal,
  url: string,
  fields: Record<string, unknown>,
  index: CaptureIndex,
): object | undefined {
  const { crawl, takedown } = removal;
  const { addresses, records } = crawl;
  if (removal.isNamedIn(url)) return undefined;
  const address = addresses.find(url);
  if (address === NONE) return fields;
  const landing = addresses.landing(address);
  const distance = (record: number): number => Math.abs(records.date(record) - Date.parse(String(fields.ts))) || 0;
  const answers = [...addresses.records(landing)].filter((record) => ANSWER_TYPES.includes(records.type(record)));
  const capture = answers.sort((a, b) => distance(a) - distance(b)).at(0);
  if (capture === undefined || !takedown.causeOf(capture)) {
    return removal.withoutText.has(landing) && "text" in fields ? { ...fields, text: undefined } : fields;
  }
  const other = addresses.page(landing) === NONE ? undefined : entryFor(crawl, addresses.page(landing), index);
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
      const entry = entryFor(crawl, addresses.page(page), index);
      return entry ? { ...entry, ...(seeds.has(page) && { seed: true }) } : [];
    });
}
