// The warcinfo records that we write, which say what an archive is and how it was made.
import { basename } from "node:path";
import { sourceName, type Source } from "../archive/record.js";
import {
  ADDED_REVISITS,
  CAPTURED_FROM,
  CAPTURED_UNTIL,
  INFO_VERSION,
  MISSING_ORIGINALS,
  ORIGINAL_ONLY,
  OVERRIDDEN_OUT,
  STANDS_IN_FOR,
  WITHOUT_CREDENTIALS,
} from "../archive/warcinfo.js";
import type { Site } from "../boundary/boundary.js";
import { ANSWER_TYPES, lacksOriginal, NONE, type Crawl } from "../crawl/crawl.js";
import { isoTime } from "../crawl/window.js";
import { fieldsOf, type Metadata } from "../labels/metadata.js";
import { weaklyMemoised } from "../run/collections.js";
import { SOFTWARE } from "../run/version.js";
import { keepsAddress, type Selection, type SelectSettings } from "./select/selection.js";

/** The lines of a warcinfo record. */
export type WarcinfoFields = (readonly [name: string, value: string])[];

const PREAMBLE: WarcinfoFields = [
  ["software", SOFTWARE],
  ["format", "WARC File Format 1.1"],
  [INFO_VERSION, "2"],
];

/** For the revisits that a WACZ adds. */
export const REVISITS_INFO: WarcinfoFields = [
  ...PREAMBLE,
  [
    "description",
    "Revisits of this package once more, each with the URL and date of its original, which viewers need.",
  ],
  [ADDED_REVISITS, "true"],
];

/** What the archive of some sites is, and how it was made. `metadataBySite` describes each where it holds several. */
export function siteInfo(
  crawl: Crawl,
  selections: readonly Selection[],
  options: SelectSettings,
  metadata: Metadata,
  metadataBySite: readonly Metadata[],
): WarcinfoFields {
  const sites = selections.map(({ site }) => site);
  return [
    ...describedInfo("The website of each seed, carved from a crawl. The crawl's records follow unchanged.", metadata),
    ...sourceLines(crawl),
    ["pages-only", String(options.pagesOnly ?? false)],
    ["source-info", String(options.sourceInfo ?? true)],
    ...(options.overrides === undefined ? [] : [["overrides", basename(options.overrides)] as const]),
    ...windowLines(crawl),
    ...sites.flatMap(({ seed, method, boundary }, at): WarcinfoFields => [
      ["seed", seed.url],
      ...fieldsOf(metadataBySite[at]).map(([name, value]) => [`site-${name}`, value] as const),
      ["method", method],
      ["parameters", JSON.stringify(boundary.parameters)],
      ["pages", String(boundary.inside.length)],
    ]),
    ...omissionLines(crawl, selections),
  ];
}

/** Made once, since a thousand archives may list the same ten thousand files. */
const sourceLines = weaklyMemoised(({ sources }: Crawl): WarcinfoFields => sources.map(sourceLine));

function windowLines({ window }: Crawl): WarcinfoFields {
  const ends = Object.entries(window ? { [CAPTURED_FROM]: window.from, [CAPTURED_UNTIL]: window.until } : {});
  return ends.filter(([, time]) => Number.isFinite(time)).map(([name, time]) => [name, isoTime(time)]);
}

/** What `verify` needs to tell a loss from what was meant. */
function omissionLines(crawl: Crawl, selections: readonly Selection[]): WarcinfoFields {
  const { addresses, records } = crawl;
  const [keptForItself, originalOnly, missing] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const withCredentials = new Set<number>();
  let overridden = 0;
  for (const selection of selections) {
    for (const address of selection.reasons.keys()) {
      if (keepsAddress(crawl, selection, address)) keptForItself.add(address);
    }
    for (const [record, reason] of selection.leftOut) {
      if (reason === "no-credentials") withCredentials.add(record);
      overridden += Number(reason === "override-out" || reason === "original-out");
    }
  }
  for (const { kept } of selections) {
    for (const record of kept.keys()) {
      const address = records.address(record);
      const isCapture =
        address !== NONE && ANSWER_TYPES.includes(records.type(record)) && records.subject(record) === NONE;
      if (isCapture && !keptForItself.has(address)) originalOnly.add(address);
      if (lacksOriginal(crawl, record)) missing.add(record);
    }
  }
  return [
    ...Array.from(originalOnly, (address) => [ORIGINAL_ONLY, addresses.text(address)] as const),
    [MISSING_ORIGINALS, String(missing.size)],
    [OVERRIDDEN_OUT, String(overridden)],
    ...(withCredentials.size > 0 ? [[WITHOUT_CREDENTIALS, String(withCredentials.size)] as const] : []),
  ];
}

export function restInfo(crawl: Crawl, sites: readonly Site[]): WarcinfoFields {
  return [
    ...PREAMBLE,
    ["description", "What is left of a crawl without the sites below. The crawl's records follow unchanged."],
    ...crawl.sources.map(sourceLine),
    ...sites.map(({ seed }) => ["without-site", seed.url] as const),
  ];
}

/** Stands in for a source's missing warcinfo, which keeps the previous source's from covering its records. */
export function standInInfo(source: Source): WarcinfoFields {
  return [
    ...PREAMBLE,
    ["description", "The next records had no warcinfo ahead of them in their source."],
    [STANDS_IN_FOR, portableName(source)],
  ];
}

/** Our own description of an archive gives way to the user's. Heritrix and indexers call a collection `isPartOf`. */
export function describedInfo(description: string, metadata: Metadata): WarcinfoFields {
  const lines = fieldsOf({ ...metadata, description: metadata.description ?? description });
  return [...PREAMBLE, ...lines, ...(metadata.collection ? [["isPartOf", metadata.collection] as const] : [])];
}

function sourceLine(source: Source): WarcinfoFields[number] {
  return ["source", portableName(source)];
}

/** A source's name without its folders, which would give away the layout of the user's machine. */
export function portableName({ path, entry }: Pick<Source, "path" | "entry">): string {
  return sourceName({ path: basename(path), entry });
}
