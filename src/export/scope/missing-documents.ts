import type { Crawl } from "../../crawl/crawl.js";
import { countIn } from "../../run/collections.js";
import { foldersOf } from "../../url/folders.js";
import { isFilesHost, lastingPrefix, networkFolderOf, siteFolderOf } from "./file-folders.js";
import { isNamedAsDocument } from "./file-types.js";
import type { Targets } from "./targets.js";

/**
 * The documents that the sites link to and that the crawl has no record of, where they would be the sites' own: most
 * links to them are the sites', and they lie among their pages or documents, or among no pages on a host that is in
 * their domain or named as one for files.
 */
export function missingDocuments({ addresses }: Crawl, targets: Targets): number[] {
  // By how many the sites' links to each outnumber the others.
  const lead = new Map<number, number>();
  for (const page of targets.pages) {
    for (const link of addresses.links(page)) {
      const landing = addresses.landing(link);
      if (addresses.records(landing).length === 0) countIn(lead, landing);
    }
  }
  for (const link of lead.keys()) if (!isNamedAsDocument(addresses.text(link))) lead.delete(link);
  if (lead.size === 0) return [];
  for (const page of targets.outside) {
    for (const link of addresses.links(page)) if (lead.has(link)) countIn(lead, link, -1);
  }

  const placesOf = (among: Iterable<number>, find: (text: string) => string | string[] | undefined): Set<string> => {
    const places = new Set<string>();
    for (const address of among) for (const place of [find(addresses.text(address)) ?? []].flat()) places.add(place);
    return places;
  };
  const ours = placesOf(targets.pages, foldersOf);
  const theirs = placesOf([...targets.outside, ...targets.likelyPages], foldersOf);
  const lastingOf = (text: string): string => lastingPrefix(text, () => false);
  const withDocuments = placesOf(
    [...targets.files].filter((file) => isNamedAsDocument(addresses.text(file))),
    lastingOf,
  );
  const siteFolders = placesOf([...targets.files, ...targets.assets], siteFolderOf);
  const networks = placesOf([...targets.files, ...targets.assets], networkFolderOf);

  return [...lead.keys()].filter((link) => {
    if ((lead.get(link) ?? 0) < 0 || targets.isBarred(link)) return false;
    const text = addresses.text(link);
    if (networks.has(networkFolderOf(text) ?? "")) return siteFolders.has(siteFolderOf(text) ?? "");
    const nearest = foldersOf(text).findLast((folder) => ours.has(folder) || theirs.has(folder));
    if (nearest !== undefined && ours.has(nearest)) return targets.inOwnDomain(link);
    if (withDocuments.has(lastingOf(text))) return true;
    return nearest === undefined && (targets.inOwnDomain(link) || isFilesHost(text));
  });
}
