// Which pages could bring each document into an archive. The browser cannot choose records as `filter` does, so it uses
// this to see which documents a correction may move, and the download names those. Too many pages here only make the
// download longer; too few would let `filter` write other documents than the screen showed.
import { NONE, type Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { isDocument } from "../export/select/documents.js";
import { mayBeStray } from "../export/usage/strays.js";
import { usageOf } from "../export/usage/usage.js";
import { addTo, entryOf, memoised } from "../run/collections.js";
import { PackedLists } from "../run/packed.js";
import { folderOf, foldersOf, hostRootOf } from "../url/address.js";
import type { BoundaryData, DocumentUsers, SetId } from "./boundary-data.js";
import type { RowNumbers } from "./row-numbers.js";
import type { RowSet } from "./row-set.js";

/** A set of no more rows is copied into each document's own, and not shared. */
const FEW_ROWS = 16;

export function documentUsers(
  crawl: Crawl,
  rows: RowNumbers,
  share: (set: RowSet) => SetId,
): Pick<BoundaryData, "documents" | "frames"> {
  const { addresses } = crawl;
  const { inventory } = usageOf(crawl);
  const { linkers, loaders } = directUsers(crawl, rows);
  const frames = [...loaders].flatMap(([address, pages]): BoundaryData["frames"] =>
    addresses.page(address) === NONE ? [] : rows.at(address).map((row) => [row, share(rows.setAt(pages))]),
  );
  if (rows.documents.length === 0) return { documents: [], frames };

  const pagesUnder = new Map<string, number[]>();
  for (const page of inventory.pages) {
    for (const folder of foldersOf(addresses.text(page)))
      if (inventory.filesByFolder.has(folder)) addTo(pagesUnder, folder, page);
  }
  const neighboursIn = memoised((folder: string) => share(rows.setAt(pagesUnder.get(folder) ?? [])));
  const graph = new ReversedUses(crawl, pagesUnder);
  const sourcesOf = memoised((node: number) => graph.sourcesOf(node).filter((source) => rows.at(source).length > 0));
  const sharedSourcesOf = memoised((node: number) => share(rows.setAt(sourcesOf(node))));

  const documents = [...rows.documents].flatMap((file) => {
    const folder = inventory.pageFolderOf(file) ?? "";
    const before = graph.before(file);
    const few = before.filter((node) => sourcesOf(node).length <= FEW_ROWS).flatMap(sourcesOf);
    const many = before.filter((node) => sourcesOf(node).length > FEW_ROWS).map(sharedSourcesOf);
    const users: DocumentUsers = {
      users: share(rows.setAt([...(linkers.get(file) ?? []), ...(loaders.get(file) ?? [])])),
      loaders: share(rows.setAt(loaders.get(file) ?? [])),
      neighbours: neighboursIn(folder),
      isAtTop: folder === hostRootOf(folder),
      reachedFrom: [...new Set([share(rows.setAt(few)), ...many])],
    };
    return rows.at(file).map(() => users);
  });
  return { documents, frames };
}

/** By address, the pages that link to a document, and those that load a document or a frame. */
function directUsers(crawl: Crawl, rows: RowNumbers): Record<"linkers" | "loaders", Map<number, number[]>> {
  const [lookup, { inventory }] = [lookupOf(crawl), usageOf(crawl)];
  const [linkers, loaders] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const page of inventory.pages) {
    for (const link of inventory.linkedFiles(page)) {
      if (rows.isDocument(lookup.landing(link))) addTo(linkers, lookup.landing(link), page);
    }
    for (const asset of crawl.addresses.assets(page)) {
      const end = lookup.landing(asset);
      if (end !== page && (rows.isDocument(end) || crawl.addresses.page(end) !== NONE)) addTo(loaders, end, page);
    }
  }
  return { linkers, loaders };
}

/**
 * Every way in which `filter` can get from one address to another, as a graph that is walked backwards. A node is an
 * address, or a list of files that many addresses lead to, which saves an edge for each pair.
 */
class ReversedUses {
  readonly #before = new PackedLists();
  readonly #nodes = new Map<unknown, number>();

  constructor(
    private readonly crawl: Crawl,
    pagesUnder: ReadonlyMap<string, readonly number[]>,
  ) {
    const { inventory } = usageOf(crawl);
    for (const users of [inventory.pages, inventory.files]) for (const user of users) this.#addStepsFrom(user);
    for (const [folder, pages] of pagesUnder) this.#addStepsByFolder(folder, pages);
  }

  before(node: number): number[] {
    return [...new Set(this.#before.get(node))];
  }

  /** The addresses that lead to a node, with its own. */
  sourcesOf(node: number): number[] {
    const found = new Set([node]);
    for (const each of found) for (const earlier of this.#before.get(each)) found.add(earlier);
    return [...found].filter((each) => each < this.crawl.addresses.count);
  }

  #addStepsFrom(user: number): void {
    const { addresses } = this.crawl;
    const [lookup, usage] = [lookupOf(this.crawl), usageOf(this.crawl)];
    const { inventory, mentions, strays } = usage;
    for (const asset of addresses.assets(user)) {
      this.#step(user, new Set([...lookup.asset(asset).captures, lookup.landing(asset)]));
    }
    // A redirect brings in a page only as a frame, which is the step above.
    this.#step(user, [...lookup.redirects(user).filter((to) => inventory.isFile(to)), ...inventory.linkedFiles(user)]);
    for (const { files, key } of usage.usesOf(user)) if (files.length > 0) this.#stepToList(user, key, () => files);
    for (const id of addresses.mentions(user)) {
      const completions = mentions.completionsOf(id);
      if (completions.size > 0) this.#stepToList(user, completions, () => [...completions.values()].flat());
    }
    for (const folder of [...foldersOf(addresses.text(user)), ...mentions.foldersOf(user)]) {
      const files = strays.amongFiles.get(folder);
      if (files) this.#stepToList(user, files, () => files);
    }
  }

  /** A site can get /news/a.pdf just because it lies in /news/, but only if it has some of the pages there. */
  #addStepsByFolder(folder: string, pages: readonly number[]): void {
    const { crawl } = this;
    const { inventory, strays } = usageOf(crawl);
    const direct = pages.filter((page) => folderOf(crawl.addresses.text(page)) === folder);
    const unclaimed = new Set(strays.amongPages.get(folder));
    // A linked document at the top of a host comes this way only with all the host's pages, which the browser checks.
    const canBeTakenByPlace = (file: number): boolean =>
      mayBeStray(crawl, file) && (folder !== hostRootOf(folder) || unclaimed.has(file) || !isDocument(crawl, file));
    const files = (inventory.filesByFolder.get(folder) ?? []).filter(canBeTakenByPlace);
    for (const page of direct.length > 0 ? direct : pages) this.#stepToList(page, files, () => files);
  }

  #stepToList(user: number, key: unknown, files: () => Iterable<number>): void {
    const list = entryOf(this.#nodes, key, () => {
      const node = this.crawl.addresses.count + this.#nodes.size;
      this.#step(node, files());
      return node;
    });
    this.#before.add(list, user);
  }

  #step(from: number, to: Iterable<number>): void {
    for (const address of to) this.#before.add(address, from);
  }
}
