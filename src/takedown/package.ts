// What a WACZ says beside its records, carried over with nothing of what was removed.
import { localName, type ZipEntry } from "../archive/containers/zip.js";
import { nameOf } from "../archive/record.js";
import { ANSWER_TYPES, NONE, type Crawl } from "../crawl/crawl.js";
import { isFragment } from "../crawl/embedded.js";
import { filesOfPackage, readManifest, readPageList } from "../crawl/scan/crawlers/wacz.js";
import type { CaptureIndex } from "../export/wacz/cdxj.js";
import { entryFor, jsonLine, LIST_HEADER, MAIN_LIST } from "../export/wacz/page-list.js";
import type { Packager } from "../export/wacz/wacz.js";
import { groupBy } from "../run/collections.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import type { Removal } from "./removal.js";
import type { ListedText } from "./search/traces.js";

/** The files of one input beside its WARCs. A WARC file has none. */
export type Package = Awaited<ReturnType<typeof filesOfPackage>>;

/** The new package has its own. */
const REWRITTEN_FIELDS = ["profile", "wacz_version", "resources", "created", "modified", "software", "relation"];
const REBUILT_FILE = /^(?:[^/]+\/)?(?:indexes\/|datapackage(?:-digest)?\.json$)|\.wacz$/;

/** By the path of each WACZ among the inputs. */
export async function packagesOf({ sources }: Crawl): Promise<Map<string, Package>> {
  const packages = new Map<string, Package>();
  for (const { path, entry } of sources)
    if (entry !== null && !packages.has(path)) packages.set(path, await filesOfPackage(path));
  return packages;
}

export async function* listedTexts({ addresses }: Crawl, packages: Iterable<Package>): AsyncGenerator<ListedText> {
  for (const list of [...packages].flatMap(({ pageLists }) => pageLists)) {
    for await (const [, { url, text }] of readPageList(list)) {
      const address = typeof url === "string" ? addresses.find(url) : NONE;
      if (address !== NONE && typeof text === "string") yield { address: addresses.landing(address), text };
    }
  }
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
  return async (index) => {
    const manifest = packages.length === 1 ? packages[0].manifests.find(({ within }) => !within) : undefined;
    const fields = Object.entries(manifest ? await readManifest(manifest) : {});
    const lacksMainPage = fields.some(([name, value]) => /^mainPageUrl$/i.test(name) && removal.isNamedIn(value));
    const isCarried = ([name, value]: [string, unknown]): boolean =>
      !REWRITTEN_FIELDS.includes(name) && !removal.isNamedIn(value) && !(lacksMainPage && name.startsWith("mainPage"));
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
      const entry = typeof url === "string" ? entryAfter(removal, url, fields, index) : isFirst ? fields : undefined;
      if (entry) yield entry === fields ? `${line}\n` : jsonLine(entry);
      isFirst = false;
    }
  }
  yield* [...(isFirst ? [LIST_HEADER] : []), ...added].map(jsonLine);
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
