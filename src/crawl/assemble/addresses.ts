import { listAt, type IdLists } from "../../run/matrix.js";
import { addressOf } from "../../url/address.js";
import type { Addresses } from "../crawl.js";
import { HTTP_SPELLING, HTTPS_SPELLING, tableOf, type Part } from "../part.js";
import { sharedList } from "../shared-lists.js";
import { findString, stringAt } from "../strings/table.js";
import type { Catalogue } from "./catalogue.js";
import type { References } from "./references.js";

interface AddressColumns extends References {
  recordsAt: IdLists;
  /** The records that do not count. It is asked only where none does. */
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
    cutOff: (address) => (listAt(recordsAt, address).length === 0 ? listAt(uncountedAt, address) : new Uint32Array()),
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
