// What the inputs of `remove` say beside their records: their own warcinfo, datapackage.json and page lists.
import { readRecordAt } from "../../archive/read.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { blockFields } from "../../crawl/scan/crawlers/notes.js";
import { filesOfPackage, readManifest, readPageList } from "../../crawl/scan/crawlers/wacz.js";
import type { WarcinfoFields } from "../../export/provenance.js";
import { firstWhere } from "../../run/collections.js";
import type { MetadataText } from "../search/search.js";

/** For a plain WARC file, only `warcinfo` can have anything. */
export interface InputMetadata extends Awaited<ReturnType<typeof filesOfPackage>> {
  /** The fields of datapackage.json that may be carried over to the output. */
  readonly fields: [name: string, value: unknown][];
  /** The lines of the warcinfo that opens it, if that is ours. */
  readonly warcinfo: WarcinfoFields;
}

/** The fields of datapackage.json that the output has its own of. */
const REWRITTEN_FIELDS = ["profile", "wacz_version", "resources", "created", "modified", "software", "relation"];

/** By the path of each input. */
export async function readInputMetadata(crawl: Crawl): Promise<Map<string, InputMetadata>> {
  const inputs = new Map<string, InputMetadata>();
  for (const [source, { path, entry }] of crawl.sources.entries()) {
    if (inputs.has(path)) continue;
    const files = entry === null ? { pageLists: [], manifests: [], all: [] } : await filesOfPackage(path);
    const manifest = files.manifests.find(({ within }) => !within);
    const fields = Object.entries(manifest ? await readManifest(manifest) : {}).filter(
      ([name]) => !REWRITTEN_FIELDS.includes(name),
    );
    inputs.set(path, { ...files, fields, warcinfo: await ownWarcinfoOf(crawl, source) });
  }
  return inputs;
}

async function ownWarcinfoOf({ records, sources }: Crawl, source: number): Promise<WarcinfoFields> {
  const first = firstWhere(0, records.count, (record) => records.source(record) >= source);
  if (first === records.count || records.source(first) !== source || records.type(first) !== "warcinfo") return [];
  const lines = blockFields((await readRecordAt(sources[source], records.place(first))).block);
  return lines.some(([name, value]) => name === "software" && value.startsWith("sitecarve ")) ? lines : [];
}

/** All the prose that would be carried over, for the search. A listed page's title is left out: its record has that. */
export async function* metadataTexts(
  { addresses }: Crawl,
  inputs: Iterable<InputMetadata>,
): AsyncGenerator<MetadataText> {
  // A string with no space and no Chinese, Japanese or Korean is a key, a date or a URL.
  const descriptionsIn = (value: unknown): MetadataText[] =>
    stringsIn(value).flatMap((text) => (/[\s\u3000-\uffff]/.test(text) ? { address: NONE, text } : []));
  for (const { fields, warcinfo, pageLists } of inputs) {
    yield* descriptionsIn([fields, warcinfo]);
    for (const list of pageLists) {
      for await (const [, { url, title, text, ...rest }] of readPageList(list)) {
        const address = typeof url === "string" ? addresses.find(url) : NONE;
        if (address !== NONE && typeof text === "string") yield { address: addresses.landing(address), text };
        yield* descriptionsIn(address === NONE ? [title, text, rest] : rest);
      }
    }
  }
}

/** The strings at any depth of some JSON. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
