import type { Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { foldersOf, hostOf, hostRootOf, withoutWww } from "../../url/address.js";
import { domainOf } from "../../url/domain.js";
import type { Inventory, PageCount, ReferenceCounts } from "../usage/inventory.js";

/** What its address says about whose a file is. */
type Neighbourhood =
  /** It lies among the site's pages. */
  | "ours"
  /** It lies among other pages. */
  | "theirs"
  /** The site shares the place with others, as with a host's uploads folder or a CMS's download script. */
  | "shared"
  /** Its host has no page in the crawl. */
  | "unknown";

/**
 * Decides which files are a site's own: by where they lie, and where that says nothing, by who links to them.
 * docs/output.md has the same rules as a table, under Documents.
 */
export class Ownership {
  readonly #pages: ReadonlySet<number>;
  readonly #pagesByFolder: ReadonlyMap<string, PageCount>;
  readonly #roots: readonly string[];
  readonly #references: ReferenceCounts;
  readonly #assetFolders: ReadonlySet<string>;
  #domains: ReadonlySet<string> | undefined;

  /** `pages` and `assets` are addresses. */
  constructor(
    private readonly crawl: Crawl,
    private readonly inventory: Inventory,
    pages: readonly number[],
    assets: readonly number[],
  ) {
    this.#pages = new Set(pages);
    this.#pagesByFolder = inventory.countPages(pages);
    this.#roots = [...this.#pagesByFolder.keys()].filter((folder) => folder === hostRootOf(folder));
    this.#references = inventory.countReferences(pages);
    this.#assetFolders = new Set(assets.flatMap((address) => foldersOf(crawl.addresses.text(address))));
  }

  owns(file: number): boolean {
    const neighbourhood = this.#neighbourhoodOf(file);
    if (neighbourhood === "ours" || this.#isAmongOwnAssets(file)) return true;
    // From here on, at least half of the links to it must be the site's.
    const { ours, all } = this.#linksTo(file);
    if (2 * ours < all) return false;
    if (neighbourhood === "shared" || this.#isUnderAssetFolder(file)) return true;
    return neighbourhood === "unknown" && this.#isOutsideOthersDomains(file);
  }

  isAmongOtherPages(file: number): boolean {
    return this.#neighbourhoodOf(file) === "theirs";
  }

  /** Both its place and its links say that a file is another site's. Where only one does, dropping it is a close call. */
  isClearlyForeign(file: number): boolean {
    const { ours, all } = this.#linksTo(file);
    return ours < all && this.isAmongOtherPages(file);
  }

  /** The folders whose nearest pages include some of the site's. */
  sharedFolders(): string[] {
    return this.#foldersWhere((ours, all) => ours.direct > 0 || all.direct === 0);
  }

  /** The folders whose nearest pages are all the site's. The top of a host also serves every site below it. */
  ownFolders(): string[] {
    return this.#foldersWhere(
      (ours, all, isRoot) => ours.total === all.total || (!isRoot && ours.direct > 0 && ours.direct === all.direct),
    );
  }

  #foldersWhere(test: (ours: PageCount, all: PageCount, isRoot: boolean) => boolean): string[] {
    return [...this.#pagesByFolder].flatMap(([folder, ours]) =>
      test(ours, this.inventory.pagesByFolder.get(folder) ?? ours, folder === hostRootOf(folder)) ? [folder] : [],
    );
  }

  #linksTo(file: number): { ours: number; all: number } {
    return { ours: this.#references.links.get(file) ?? 0, all: this.inventory.references.links.get(file) ?? 0 };
  }

  /** The nearest pages above the file decide: the site must have most of them, or their folder's front page. */
  #neighbourhoodOf(file: number): Neighbourhood {
    const folders = this.inventory.foldersOf(file);
    for (const folder of folders.toReversed()) {
      const all = this.inventory.pagesByFolder.get(folder);
      const ours = this.#pagesByFolder.get(folder);
      if (!all) continue;
      if (!ours) return folder !== folders.at(-1) && this.#isParentHost(folder) ? "shared" : "theirs";
      if (all.direct > 0) return 2 * ours.direct > all.direct || this.#hasFrontPageOf(folder) ? "ours" : "shared";
    }
    return this.#pagesByFolder.has(folders[0]) ? "shared" : "unknown";
  }

  /** A site at `chem.example.edu` may keep files in `www.example.edu/uploads/`, on the host of its institution. */
  #isParentHost(folder: string): boolean {
    return this.#roots.some((root) => root.endsWith(`.${withoutWww(folder)}`));
  }

  #hasFrontPageOf(folder: string): boolean {
    return this.#pages.has(this.crawl.addresses.find(`http://${folder}`));
  }

  /** The site loads more than all others from the nearest folder that any page loads from, as `/uploads/sites/2/`. */
  #isAmongOwnAssets(file: number): boolean {
    const { loads } = this.inventory.references;
    const folder = this.inventory.pagelessFoldersOf(file).find((each) => loads.has(each));
    return folder !== undefined && 2 * (this.#references.loads.get(folder) ?? 0) > (loads.get(folder) ?? 0);
  }

  /** Whether the site loads anything from the file's topmost folder with no pages, such as `/wp-content/`. */
  #isUnderAssetFolder(file: number): boolean {
    return this.#assetFolders.has(this.inventory.pagelessFoldersOf(file).at(-1) ?? "");
  }

  /** A host with no pages, such as a storage service's, is another site's only if that site has pages in its domain. */
  #isOutsideOthersDomains(file: number): boolean {
    this.#domains ??= new Set(this.#roots.map((root) => domainOf(hostOf(root))));
    const domain = domainOf(hostOf(this.crawl.addresses.text(file)));
    return this.#domains.has(domain) || (!this.inventory.hasPagesIn(domain) && lookupOf(this.crawl).succeeded(file));
  }
}
