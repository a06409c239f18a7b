import type { Crawl } from "../crawl/crawl.js";
import { addressOf } from "../url/address.js";
import { folderOf } from "../url/folders.js";
import type { LendingFolder } from "./data.js";

/** The folders that hold a captured asset which something outside them loads. */
export function lendingFolders({ addresses }: Crawl): LendingFolder[] {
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
  const folders = new Map<string, number>();
  for (const { text, sharedLength } of assets.values()) {
    const prefix = folderOf(text);
    if (sharedLength < (folders.get(prefix) ?? prefix.length)) folders.set(prefix, sharedLength);
  }
  return Array.from(folders, ([prefix, sharedLength]) => ({ prefix, sharedLength }));
}

function sharedLength(a: string, b: string, most: number): number {
  let length = 0;
  while (length < most && length < a.length && a[length] === b[length]) length++;
  return length;
}
