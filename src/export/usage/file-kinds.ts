// What kind of file an address is, by its name or by the media type of any of its captures.
import type { Crawl } from "../../crawl/crawl.js";
import { hostRootOf } from "../../url/address.js";

/** Browsers and crawlers ask every host for these, with no link. */
export const HOST_FILES = ["robots.txt", "favicon.ico"];

/** Where wget, wpull and Heritrix put their logs, manifests and reports. */
export const CRAWL_LOG = /^(?:metadata:|urn:x-wpull:)/i;

export function isHostFile(address: string): boolean {
  return address.startsWith("dns:") || HOST_FILES.includes(address.slice(hostRootOf(address).length));
}

/** A page, a stylesheet or some other text that the scan read: all that can make a browser fetch more. */
export function isParsedText({ addresses, records }: Crawl, address: number): boolean {
  return addresses.records(address).some((record) => records.kind(record) && records.status(record) < 300);
}

/** A playlist counts too, since it can name its segments by a pattern. */
export function isScript({ addresses, records }: Crawl, address: number): boolean {
  return addresses.records(address).some((record) => /script|mpegurl|dash/.test(records.mime(record)));
}

/** A script, a stylesheet, a font or a player. */
export function isCode({ addresses, records }: Crawl, file: number): boolean {
  return addresses.records(file).some((record) => /script|css|font|wasm|flash/.test(records.mime(record)));
}

export function isSitemapOrFeed({ addresses, records }: Crawl, file: number): boolean {
  return addresses
    .records(file)
    .some((record) => records.kind(record) === undefined && records.mime(record).includes("xml"));
}
