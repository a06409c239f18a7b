import { basename } from "node:path";
import { readRecordAt } from "../archive/read.js";
import { nameOf, type Source } from "../archive/record.js";
import {
  ADDED_REVISITS,
  CAPTURED_FROM,
  CAPTURED_UNTIL,
  INFO_VERSION,
  MISSING_ORIGINALS,
  ORIGINAL_ONLY,
  OVERRIDDEN_OUT,
  STANDS_IN_FOR,
} from "../archive/warcinfo.js";
import type { Site } from "../boundary/site.js";
import { ANSWER_TYPES, lacksOriginal, NONE, type Crawl } from "../crawl/crawl.js";
import { timeOf } from "../crawl/window.js";
import type { Warn } from "../run/run.js";
import { VERSION } from "../run/version.js";
import { placeOf } from "./place.js";
import { isKept, type Reason } from "./select/reasons.js";
import { keepsAddress, type Selection, type Settings } from "./select/selection.js";

/** The lines of a warcinfo record. */
export type Info = (readonly [name: string, value: string])[];

export const SOFTWARE = `sitecarve ${VERSION}`;

const PREAMBLE: Info = [
  ["software", SOFTWARE],
  ["format", "WARC File Format 1.1"],
  [INFO_VERSION, "2"],
];

/** For the revisits that a WACZ adds. */
export const REVISITS_INFO: Info = [
  ...PREAMBLE,
  [
    "description",
    "Revisits of this package once more, each with the URL and date of its original, which viewers need.",
  ],
  [ADDED_REVISITS, "true"],
];

/** How the archive of some sites was made. Paths are cut to their last part, since they tell of the user's machine. */
export function siteInfo(crawl: Crawl, selections: readonly Selection[], options: Settings): Info {
  const sites = selections.map(({ site }) => site);
  return [
    ...PREAMBLE,
    ["description", "The website of each seed, carved from a crawl. The crawl's records follow unchanged."],
    ...crawl.sources.map(sourceLine),
    ["pages-only", String(options.pagesOnly ?? false)],
    ["source-info", String(options.sourceInfo ?? true)],
    ...(options.overrides === undefined ? [] : [["overrides", basename(options.overrides)] as const]),
    ...windowLines(crawl),
    ...sites.flatMap(({ seed, method, boundary }): Info => [
      ["seed", seed.url],
      ["method", method],
      ["parameters", JSON.stringify(boundary.parameters)],
      ["pages", String(boundary.inside.length)],
    ]),
    ...omissionLines(crawl, selections),
  ];
}

function windowLines({ window }: Crawl): Info {
  const ends = Object.entries(window ? { [CAPTURED_FROM]: window.from, [CAPTURED_UNTIL]: window.until } : {});
  return ends.filter(([, time]) => Number.isFinite(time)).map(([name, time]) => [name, timeOf(time)]);
}

/** What `verify` needs to tell a loss from what was meant. */
function omissionLines(crawl: Crawl, selections: readonly Selection[]): Info {
  const { addresses, records } = crawl;
  const [whole, partial, missing] = [new Set<number>(), new Set<number>(), new Set<number>()];
  let overridden = 0;
  for (const selection of selections) {
    for (const address of selection.reasons.keys()) if (keepsAddress(crawl, selection, address)) whole.add(address);
    for (const reason of selection.refused.values())
      overridden += Number(reason === "override-out" || reason === "original-out");
  }
  for (const { kept } of selections) {
    for (const record of kept.keys()) {
      const address = records.address(record);
      const isCapture =
        address !== NONE && ANSWER_TYPES.includes(records.type(record)) && records.subject(record) === NONE;
      if (isCapture && !whole.has(address)) partial.add(address);
      if (lacksOriginal(crawl, record)) missing.add(record);
    }
  }
  return [
    ...Array.from(partial, (address) => [ORIGINAL_ONLY, addresses.text(address)] as const),
    [MISSING_ORIGINALS, String(missing.size)],
    [OVERRIDDEN_OUT, String(overridden)],
  ];
}

export function restInfo(crawl: Crawl, sites: readonly Site[]): Info {
  return [
    ...PREAMBLE,
    ["description", "What is left of a crawl without the sites below. The crawl's records follow unchanged."],
    ...crawl.sources.map(sourceLine),
    ...sites.map(({ seed }) => ["without-site", seed.url] as const),
  ];
}

/** Stands in for a source's missing warcinfo, which keeps the previous source's from covering its records. */
export function standInInfo(source: Source): Info {
  return [
    ...PREAMBLE,
    ["description", "The next records had no warcinfo ahead of them in their source."],
    [STANDS_IN_FOR, sourceLine(source)[1]],
  ];
}

function sourceLine({ path, entry }: Source): Info[number] {
  return ["source", nameOf({ path: basename(path), entry })];
}

/** Warns, once for each kind, of what the crawler's own records would pass on. It never repeats their values. */
export async function warnOfSourceInfo(
  crawl: Crawl,
  decisions: readonly Reason[],
  writesRest: boolean,
  warn: Warn,
): Promise<void> {
  const tell = (record: number, code: string, message: string): void =>
    warn({ code, message, ...placeOf(crawl, record) });
  const carried = [...decisions.keys()].filter((record) => decisions[record] === "source-info");
  const remedy = "--no-source-info leaves it out.";
  const secrets = "the crawler's arguments, which can include passwords";

  const inSite = carried.find((record) => crawl.records.holdsArguments(record));
  const inRest = writesRest ? decisions.findIndex((_, record) => crawl.records.holdsArguments(record)) : -1;
  if (inSite !== undefined) {
    tell(inSite, "crawler-arguments", `The output carries this warcinfo, with ${secrets}. ${remedy}`);
  } else if (inRest >= 0 && !isKept(decisions[inRest])) {
    tell(inRest, "crawler-arguments", `The rest holds this record, with ${secrets}.`);
  }
  for (const record of carried) {
    if (!(await holdsPageList(crawl, record))) continue;
    tell(
      record,
      "source-page-list",
      `The output carries this warcinfo, whose page list can name dropped pages. ${remedy}`,
    );
    break;
  }
}

/** Webrecorder's tools list a recording's pages there, and ReplayWeb.page shows them. */
async function holdsPageList({ sources, records }: Crawl, info: number): Promise<boolean> {
  const { block } = await readRecordAt(sources[records.source(info)], records.place(info));
  return /^json-metadata:.*"pages"/im.test(block.toString());
}
