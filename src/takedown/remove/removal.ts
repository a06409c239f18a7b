// `remove`: a takedown on finished archives, where no boundary is detected and every page stays unless it is taken
// down. This file finds what goes. inputs.ts reads what the inputs say beside their records, archives.ts describes the
// outputs, and wacz.ts carries page lists and descriptions over to them.
import { lacksOriginal, NONE, type Crawl } from "../../crawl/crawl.js";
import { isFragment } from "../../crawl/embedded.js";
import { locationOf } from "../../export/facts.js";
import { isSourceInfo } from "../../export/select/selection.js";
import { usageOf } from "../../export/usage/usage.js";
import type { Overrides } from "../../labels/overrides.js";
import { entryOf } from "../../run/collections.js";
import type { Run, Warn } from "../../run/run.js";
import { counted } from "../../run/wording.js";
import { remainingCopies } from "../leftovers.js";
import type { RemovalReason } from "../reasons.js";
import { pageOf } from "../search/matches.js";
import type { SearchResults } from "../search/search.js";
import { Takedown } from "../takedown.js";
import { metadataTexts, stringsIn, type InputMetadata } from "./inputs.js";

export interface Removal {
  readonly crawl: Crawl;
  readonly takedown: Takedown;
  readonly searchResults: SearchResults;
  /** The pages whose line in a page list loses its text, which is a copy. */
  readonly withoutListedText: ReadonlySet<number>;
  /** Whether a value from JSON reveals what is removed: it has a removed URL, title or text at any depth. */
  readonly isRevealedBy: (value: unknown) => boolean;
}

/** One spelling of a URL. It may keep other captures, if it is there as a copy or a revisit. */
export interface RemovedUrl {
  url: string;
  reason: RemovalReason;
  /** The URL that it went with. Null if it was named. */
  of: string | null;
  records: number;
}

export async function findRemoval(
  crawl: Crawl,
  rules: Overrides,
  inputs: ReadonlyMap<string, InputMetadata>,
  { copies, jobs }: { copies?: boolean | undefined; jobs?: number | undefined },
  run: Run,
): Promise<Removal> {
  const { addresses, records, pages } = crawl;
  const { inventory } = usageOf(crawl);
  const seeds = new Set(crawl.seeds.map(({ url }) => addresses.find(url)));
  const isProtected = (address: number, of: number): boolean => rules.spares(addresses.url(address), addresses.url(of));
  const isPage = (address: number): boolean =>
    addresses.page(address) !== NONE && (seeds.has(address) || !isFragment(crawl, address));
  const takedown = new Takedown(crawl, {
    records: Array.from({ length: records.count }, (_, record) => record),
    addresses: [...inventory.pages, ...inventory.files],
    isProtected,
    stays: (address, of) => isPage(address) || isProtected(address, of),
    metadataTexts: () => metadataTexts(crawl, inputs.values()),
  });
  const isOut = (url: string): boolean => rules.verdict(url) === false;
  // A page that could not be fetched can still have a screenshot.
  const subjects = new Set(
    [...inventory.files].flatMap((file) => Array.from(addresses.records(file), (record) => records.subject(record))),
  );
  const named = [...rules.named(false), ...subjects].filter(
    (address) => address !== NONE && isOut(addresses.url(address)),
  );
  const results = await takedown.takeOut(named, jobs, run);

  const found = copies ? remainingCopies(takedown, results) : [];
  const isExtractedText = ({ record }: { record: number }): boolean =>
    record === NONE || records.subject(record) !== NONE;
  const withoutListedText = new Set(found.filter(isExtractedText).map((copy) => pageOf(crawl, copy)));
  if (copies) takedown.takeOutCopies(found.filter(({ record }) => record !== NONE));
  const matches = results.matches.filter(({ record, address }) => record !== NONE || !withoutListedText.has(address));

  // A title reveals a page only if no page that stays has it too.
  const titleAt = (address: number): string | null =>
    addresses.page(address) === NONE ? null : pages.title(addresses.page(address));
  const titles = new Set(Array.from(takedown.addresses.keys(), titleAt));
  for (const address of takedown.staying()) titles.delete(titleAt(address));
  const isRemoved = (text: string): boolean => {
    const url = /^\w+:/.test(text) ? text : `http://${text}`;
    return titles.has(text) || takedown.addresses.has(addresses.find(url)) || (url === text && isOut(url));
  };
  const isRevealedBy = (value: unknown): boolean =>
    stringsIn(value).some((text) => isRemoved(text) || results.descriptions.has(text));
  return { crawl, takedown, searchResults: { ...results, matches }, withoutListedText, isRevealedBy };
}

/** In the order of the records. */
export function removedUrls({ crawl: { addresses, records }, takedown }: Removal): RemovedUrl[] {
  const byUrl = new Map<string, RemovedUrl>();
  for (let record = 0; record < records.count; record++) {
    const cause = takedown.causeOf(record);
    if (!cause) continue;
    const url = records.url(record) || addresses.url(cause.of);
    const of = cause.reason === "named" ? null : addresses.url(cause.of);
    entryOf(byUrl, url, () => ({ url, reason: cause.reason, of, records: 0 })).records++;
  }
  return [...byUrl.values()];
}

/** Warns wherever something stays public that a person would think was removed. `isKept` takes a record. */
export function warnOfRemoval(
  { crawl, takedown, searchResults: results }: Removal,
  isKept: (record: number) => boolean,
  warn: Warn,
): void {
  const { addresses, records } = crawl;
  const stays = (address: number): boolean => addresses.records(address).length > 0 && !takedown.addresses.has(address);
  const named = [...takedown.addresses].flatMap(([address, { reason }]) => (reason === "named" ? address : []));
  const warnOfFirst = (among: readonly number[], code: string, message: (first: number) => string): void => {
    const more = among.length > 1 ? ` The same goes for ${counted(among.length - 1, "more URL")}.` : "";
    if (among.length > 0) warn({ code, message: message(among[0]) + more });
  };

  for (const address of named.filter((each) => stays(addresses.landing(each)))) {
    const message = `${addresses.url(address)} is only a redirect, and its target stays. To remove that too, name ${addresses.url(addresses.landing(address))}`;
    warn({ code: "redirect-target-kept", message });
  }
  for (const { address, of } of results.substitutes.filter((each) => stays(each.address))) {
    const message = `A viewer may answer ${addresses.url(of)} with ${addresses.url(address)}, which has other content and stays.`;
    warn({ code: "similar-url-kept", message });
  }
  warnOfFirst(
    named.filter((address) =>
      addresses.records(address).some((record) => lacksOriginal(crawl, record) && records.status(record) < 300),
    ),
    "content-elsewhere",
    (first) =>
      `The content of ${addresses.url(first)} is in an earlier crawl. Add that to the inputs, to remove it there and to find copies.`,
  );
  const hasContent = (address: number): boolean =>
    addresses
      .records(address)
      .some((record) => records.status(record) === 200 && !/^(?:image|video|audio)\//.test(records.mime(record)));
  warnOfFirst(
    results.withoutOwnText.filter(
      (address) => takedown.addresses.get(address)?.reason === "named" && hasContent(address),
    ),
    "no-text-to-find",
    (first) =>
      `${addresses.url(first)} has no text of its own that could be read, so only its title and its very bytes were looked for.`,
  );
  const info = results.matches.find(({ record }) => record !== NONE && isSourceInfo(crawl, record) && isKept(record));
  if (info) {
    const message = `The output carries this warcinfo, which names ${addresses.url(info.of)}. --no-source-info leaves it out.`;
    warn({ code: "named-in-source-info", message, ...locationOf(crawl, info.record) });
  }
}
