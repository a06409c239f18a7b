import { listAt, type IdLists } from "../../run/matrix.js";
import { addressOf } from "../../url/address.js";
import { NONE, type Addresses } from "../crawl.js";
import { idColumn } from "../part/columns.js";
import { HTTP_SPELLING, HTTPS_SPELLING, tableOf, type Part } from "../part/part.js";
import { forEachId, sharedList, SharedListsBuilder, type SharedLists } from "../part/shared-lists.js";
import { findString, stringAt } from "../part/string-table.js";
import type { Catalogue } from "./catalogue.js";
import { positionsById } from "./lists.js";
import type { Payloads } from "./payloads.js";

/** A list for each address, from all its captures: see `Addresses`. */
type References = Record<"links" | "referenced" | "noted" | "guessed" | "mentions", SharedLists>;

type ListName = "links" | "assets" | "guesses" | "mentions";
type Add = (id: number) => void;

interface AddressColumns extends References {
  recordsAt: IdLists;
  /** The records that do not count. It is read only for an address that has none in `recordsAt`. */
  uncountedAt: IdLists;
  redirects: IdLists;
  pageAt: Int32Array;
  landings: Uint32Array;
}

export function assembleAddresses(part: Part, catalogue: Catalogue, columns: AddressColumns): Addresses {
  const { recordsAt, uncountedAt, redirects, referenced, noted, guessed, links, mentions, pageAt, landings } = columns;
  const { spellings } = part;
  const addresses = tableOf(part, "addresses");
  const urls = tableOf(part, "urls");
  const mentionTexts = tableOf(part, "mentions");
  const urlIds = catalogue.columns.url;
  return {
    count: spellings.length,
    find: (url) => findString(addresses, addressOf(url)),
    text: (address) => stringAt(addresses, address),
    url(address) {
      let first = Infinity;
      for (let at = recordsAt.starts[address]; at < recordsAt.starts[address + 1]; at++)
        first = Math.min(first, urlIds[recordsAt.ids[at]]);
      if (first < Infinity) return stringAt(urls, first);
      if (spellings[address] === HTTPS_SPELLING) return `https://${stringAt(addresses, address)}`;
      if (spellings[address] === HTTP_SPELLING) return `http://${stringAt(addresses, address)}`;
      return stringAt(urls, spellings[address]);
    },
    records: (address) => listAt(recordsAt, address),
    outsideWindow: (address) =>
      listAt(recordsAt, address).length === 0 ? listAt(uncountedAt, address) : new Uint32Array(),
    redirects: (address) => listAt(redirects, address),
    assets(address) {
      const lists = [sharedList(referenced, address), sharedList(noted, address)];
      return lists[1].length === 0 ? lists[0] : Uint32Array.from(new Set([...lists[0], ...lists[1]]));
    },
    referenced: (address) => sharedList(referenced, address),
    noted: (address) => sharedList(noted, address),
    guessed: (address) => sharedList(guessed, address),
    mentions: (address) => sharedList(mentions, address),
    mention: (id) => stringAt(mentionTexts, id),
    links: (address) => sharedList(links, address),
    page: (address) => pageAt[address],
    landing: (address) => landings[address],
  };
}

/** What each address links to, loads and mentions. `isFile` says that an address was captured and leads to no page. */
export function findReferences(
  catalogue: Catalogue,
  payloads: Payloads,
  { isFile, mentionCount }: { isFile: (address: number) => boolean; mentionCount: number },
): References {
  const { addressCount } = catalogue;
  const parsedAt = parsedByAddress(catalogue, payloads);
  const isCrawlerNote = (record: number): boolean =>
    catalogue.type(record) === "metadata" || catalogue.columns.subject[record] !== NONE;
  const addAll = (record: number, list: ListName, add: Add, isWanted?: (id: number) => boolean): void => {
    const lists = payloads.batch(record)?.[list];
    if (lists) forEachId(lists, payloads.row(record), isWanted ? (id) => isWanted(id) && add(id) : add);
  };
  /** An id counts once for an address, where it first comes. */
  const listsByAddress = (fill: (record: number, add: Add) => void, idCount = addressCount): SharedLists => {
    const builder = new SharedListsBuilder();
    const lastAddedFor = new Int32Array(idCount).fill(NONE);
    let [address, ids] = [0, [] as number[]];
    const add: Add = (id) => {
      if (lastAddedFor[id] !== address) ids.push(id);
      lastAddedFor[id] = address;
    };
    for (; address < addressCount; address++) {
      for (let at = parsedAt.starts[address]; at < parsedAt.starts[address + 1]; at++) fill(parsedAt.ids[at], add);
      builder.add(ids);
      if (ids.length > 0) ids = [];
    }
    return builder.finish();
  };
  const addAllButSelf = (record: number, list: ListName, add: Add, isWanted = (id: number) => id !== NONE): void => {
    const own = describedAddress(catalogue, record);
    addAll(record, list, add, (address) => address !== own && isWanted(address));
  };

  return {
    // A crawler's notes add only links to files, so that links between pages are the same whichever crawler was used.
    links: listsByAddress((record, add) => addAll(record, "links", add, isCrawlerNote(record) ? isFile : undefined)),
    referenced: listsByAddress((record, add) => {
      if (!isCrawlerNote(record)) addAllButSelf(record, "assets", add);
    }),
    noted: listsByAddress((record, add) => {
      if (isCrawlerNote(record)) addAllButSelf(record, "assets", add);
    }),
    guessed: listsByAddress((record, add) => addAllButSelf(record, "guesses", add, isFile)),
    mentions: listsByAddress((record, add) => addAll(record, "mentions", add), mentionCount),
  };
}

/** For each address, the parsed records that are captures of it or notes about it, the best first. */
function parsedByAddress(catalogue: Catalogue, payloads: Payloads): IdLists {
  const described = idColumn(catalogue.count, catalogue.addressCount, (record) =>
    payloads.batch(record) ? describedAddress(catalogue, record) : NONE,
  );
  const lists = positionsById(described, catalogue.addressCount);
  for (let address = 0; address < catalogue.addressCount; address++) {
    if (lists.starts[address + 1] - lists.starts[address] > 1) listAt(lists, address).sort(payloads.bestFirst);
  }
  return lists;
}

function describedAddress({ columns }: Catalogue, record: number): number {
  return columns.subject[record] === NONE ? columns.address[record] : columns.subject[record];
}
