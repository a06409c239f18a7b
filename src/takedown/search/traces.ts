// Searches what stays for what is taken down: `wanted.ts` says what to look for, and `matches.ts` what a hit means.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { addTo } from "../../run/collections.js";
import type { Run } from "../../run/run.js";
import { Forms, type Form } from "../forms.js";
import { Matches, type Match } from "./matches.js";
import { needlesIn, searchRecords, type Hit } from "./search.js";
import { wantedFrom, type Sought } from "./wanted.js";

/** The text of a page, as an entry of a WACZ's page list has it; or with an address of NONE, a description of the archive. */
export interface ListedText {
  address: number;
  text: string;
}

/** What stays. */
export interface Rest {
  readonly addresses: ReadonlySet<number>;
  /** Ascending. */
  readonly records: readonly number[];
  /** By the record that holds their content. */
  readonly revisits: ReadonlyMap<number, readonly number[]>;
  readonly listedTexts: (() => AsyncIterable<ListedText>) | undefined;
}

/** In each, `of` is the address that is taken down. */
export interface Traces {
  readonly forms: { address: number; form: Form; of: number }[];
  /** What they call their alternates. Some are, and some are the feeds of the whole site. */
  readonly declared: number[];
  readonly matches: (Match & { of: number })[];
  /** The addresses that a viewer would show in place of one. */
  readonly substitutes: { address: number; of: number }[];
  /** Its passages that the site repeats. */
  readonly repeated: { excerpt: string; of: number; pages: number[] }[];
  /** The descriptions that have anything of theirs. */
  readonly descriptions: Set<string>;
  /** Those whose text was to be looked for, and that have none of their own. */
  readonly textless: number[];
  /** The records that may hold text which could not be read. */
  readonly unread: Set<number>;
}

export async function findTraces(
  crawl: Crawl,
  sought: readonly Sought[],
  rest: Rest,
  jobs: number | undefined,
  run: Run,
): Promise<Traces> {
  const { addresses, records } = crawl;
  const traces: Traces = {
    forms: [],
    declared: [],
    matches: [],
    substitutes: [],
    repeated: [],
    textless: [],
    descriptions: new Set(),
    unread: new Set(),
  };
  if (sought.length === 0) return traces;
  const pages = [...rest.addresses].filter((address) => addresses.page(address) !== NONE);
  const linkers = linkersOf(crawl, pages, new Map(sought));
  const forms = new Forms(
    crawl,
    rest.addresses,
    sought.map(([address]) => address),
  );
  const withBodies = rest.records.filter((record) =>
    records.type(record) === "request" ? records.isSubmission(record) : records.type(record) !== "revisit",
  );

  for await (const wanted of wantedFrom(crawl, sought, run.signal)) {
    const variants = new Set<number>();
    const matches = new Matches(crawl, wanted, pages, variants);
    const onHit = (holder: number, { needles, canonical, isUnread }: Hit): void => {
      if (isUnread && records.status(holder) < 300 && !records.isEmpty(holder)) traces.unread.add(holder);
      for (const record of [holder, ...(rest.revisits.get(holder) ?? [])]) {
        if (canonical !== undefined) forms.noteCanonical(records.address(record), canonical);
        matches.add({ record, address: records.address(record) }, needles);
      }
    };
    await searchRecords(crawl, withBodies, wanted.needles, onHit, jobs, run);
    for await (const { address, text } of rest.listedTexts?.() ?? []) {
      if (address !== NONE && !rest.addresses.has(address)) continue;
      const holder = { record: NONE, address, ...(address === NONE && { description: text }) };
      matches.add(holder, Uint32Array.from(needlesIn(Buffer.from(text), wanted.needles)));
    }

    for (const { address } of wanted.targets) for (const variant of forms.variantsOf(address)) variants.add(variant);
    for (const target of wanted.targets) {
      const of = target.address;
      const verdict = matches.verdictOn(target, new Set(linkers.get(of)));
      for (const match of verdict.matches) {
        if (match.description === undefined) traces.matches.push({ ...match, of });
        else traces.descriptions.add(match.description);
      }
      if (!target.readsText) continue;
      for (const [address, form] of forms.of(target, verdict)) traces.forms.push({ address, form, of });
      for (const url of target.alternates) traces.declared.push(addresses.find(url));
      for (const address of forms.sameKeyAs(of)) traces.substitutes.push({ address, of });
      for (const [excerpt, pages] of verdict.repeated) traces.repeated.push({ excerpt, of, pages });
      if (!verdict.hasOwnText) traces.textless.push(of);
    }
  }
  return traces;
}

/** For each of the targets, the pages that link to it. */
function linkersOf(
  { addresses }: Crawl,
  pages: readonly number[],
  targets: ReadonlyMap<number, unknown>,
): Map<number, number[]> {
  const linkers = new Map<number, number[]>();
  for (const page of pages) {
    for (const link of addresses.links(page))
      if (targets.has(addresses.landing(link))) addTo(linkers, addresses.landing(link), page);
  }
  return linkers;
}
