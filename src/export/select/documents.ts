// The files that people open for their own sake, and that a correction moves as it moves pages.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import type { Overrides } from "../../labels/overrides.js";
import { weaklyMemoised } from "../../run/collections.js";
import { addressOf, pathOf } from "../../url/address.js";
import { isCode } from "../usage/file-kinds.js";
import { mayBeStray } from "../usage/strays.js";
import { usageOf } from "../usage/usage.js";

const OFFICE_TYPE = /pdf|msword|officedocument|opendocument|ms-excel|ms-powerpoint|rtf|epub|postscript/;
const OFFICE_NAME = /\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub)$/i;

/** A PDF or an office file, or any other file that pages link to and nothing loads, such as a data set or a scan. */
export function isDocument(crawl: Crawl, file: number): boolean {
  const { addresses, records } = crawl;
  const { inventory } = usageOf(crawl);
  if (!inventory.isFile(file) || !lookupOf(crawl).succeeded(file) || !mayBeStray(crawl, file)) return false;
  // The answer to a POST has no URL of its own.
  if (addressOf(addresses.url(file)) !== addresses.text(file)) return false;
  if (OFFICE_NAME.test(pathOf(addresses.text(file)))) return true;
  if (addresses.records(file).some((record) => OFFICE_TYPE.test(records.mime(record)))) return true;
  return inventory.references.links.has(file) && !loadedFiles(crawl)[file] && !isCode(crawl, file);
}

/** Whether an address, after any redirects, gives a file with a status of 2xx. */
export function leadsToFile(crawl: Crawl, address: number): boolean {
  const lookup = lookupOf(crawl);
  const landing = lookup.landing(address);
  return crawl.addresses.page(landing) === NONE && lookup.succeeded(landing);
}

/**
 * The files that `in` overrides bring in. Where only a correction names a file, it has to be a document: an asset goes
 * with its pages.
 */
export function overriddenFiles(overrides: Overrides, crawl: Crawl): number[] {
  const { addresses } = crawl;
  return overrides.named(true).filter((address) => {
    if (addresses.page(address) !== NONE) return false;
    const url = addresses.url(address);
    return overrides.documentVerdict(url) && (overrides.verdict(url) ?? isDocument(crawl, address));
  });
}

/** 1 for each address that some page or stylesheet loads. */
const loadedFiles = weaklyMemoised((crawl: Crawl): Uint8Array => {
  const lookup = lookupOf(crawl);
  const loaded = new Uint8Array(crawl.addresses.count);
  for (let user = 0; user < crawl.addresses.count; user++) {
    for (const asset of crawl.addresses.assets(user)) loaded[lookup.landing(asset)] = 1;
  }
  return loaded;
});
