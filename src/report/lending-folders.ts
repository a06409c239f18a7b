import type { Crawl } from "../crawl/crawl.js";
import { addressOf } from "../features/address.js";

/** The folders, as `host/path/`, that hold a captured asset which something outside them loads. */
export function lendingFolders({ addresses }: Crawl): string[] {
  const isCaptured = (address: number): boolean => addresses.records(address).length > 0;
  const assets = new Map<number, { text: string; sharedLength: number }>();
  for (let user = 0; user < addresses.count; user++) {
    const loaded = new Set([...addresses.assets(user)].filter(isCaptured));
    if (loaded.size === 0) continue;
    const userText = addressOf(addresses.url(user));
    for (const address of loaded) {
      for (const target of addresses.redirects(address)) loaded.add(target);
      const asset = assets.get(address) ?? { text: addressOf(addresses.url(address)), sharedLength: Infinity };
      assets.set(address, asset);
      asset.sharedLength = sharedLength(asset.text, userText, asset.sharedLength);
    }
  }
  return [...new Set([...assets.values()].flatMap(({ text, sharedLength }) => foldersLongerThan(sharedLength, text)))];
}

function sharedLength(a: string, b: string, most: number): number {
  let length = 0;
  while (length < most && length < a.length && a[length] === b[length]) length++;
  return length;
}

function foldersLongerThan(length: number, address: string): string[] {
  const [path] = address.split("?", 1);
  return [...path.matchAll(/\//g)].filter(({ index }) => index >= length).map(({ index }) => path.slice(0, index + 1));
}
