import type { Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { domainOf } from "../../url/domain.js";
import { foldersOf, hostOf, rootOf, withoutWww } from "../../url/folders.js";
import type { Layout, PageCount, ReferenceCounts } from "../usage/inventory.js";

/** What its address says about a file. */
type Neighbourhood =
  /** It lies among the site's pages. */
  | "ours"
  /** It lies among other pages. */
  | "theirs"
  /** The site shares the place with others, as with a host's uploads folder or a CMS's download script. */
  | "shared"
  /** Its host has no page in the crawl. */
  | "unknown";

/** Decides which files are a site's own: by where they lie, and where that says nothing, by who links to them. */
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
    private readonly layout: Layout,
    pages: readonly number[],
    assets: readonly number[],
  ) {
    this.#pages = new Set(pages);
    this.#pagesByFolder = layout.countPages(pages);
    this.#roots = [...this.#pagesByFolder.keys()].filter((folder) => folder === rootOf(folder));
    this.#references = layout.countReferences(pages);
    this.#assetFolders = new Set(assets.flatMap((address) => foldersOf(crawl.addresses.text(address))));
  }

  owns(file: number): boolean {
    const neighbourhood = this.#neighbourhoodOf(file);
    if (neighbourhood === "ours" || this.#isAmongOwnAssets(file)) return true;
    if (2 * this.#linksTo(file).ours < this.#linksTo(file).all) return false;
    if (neighbourhood === "shared" || this.#assetFolders.has(this.layout.fileFoldersOf(file).at(-1) ?? "")) return true;
    return neighbourhood === "unknown" && this.#isUnclaimed(file);
  }

  isAmongOtherPages(file: number): boolean {
    return this.#neighbourhoodOf(file) === "theirs";
  }

  /** Both its place and its links say that a file is another site's. Where only one does, dropping it is a close call. */
  isClearlyOthers(file: number): boolean {
    return this.isAmongOtherPages(file) && this.#linksTo(file).ours < this.#linksTo(file).all;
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
      test(ours, this.layout.pagesByFolder.get(folder) ?? ours, folder === rootOf(folder)) ? [folder] : [],
    );
  }

  #linksTo(file: number): { ours: number; all: number } {
    return { ours: this.#references.links.get(file) ?? 0, all: this.layout.references.links.get(file) ?? 0 };
  }

  /** The nearest pages decide. */
  #neighbourhoodOf(file: number): Neighbourhood {
    const folders = this.layout.foldersOf(file);
    for (const folder of folders.toReversed()) {
      const all = this.layout.pagesByFolder.get(folder);
      const ours = this.#pagesByFolder.get(folder);
      if (!all) continue;
      if (!ours) return folder !== folders.at(-1) && this.#isParentHost(folder) ? "shared" : "theirs";
      if (all.direct > 0) return 2 * ours.direct > all.direct || this.#hasFrontPageOf(folder) ? "ours" : "shared";
    }
    return this.#pagesByFolder.has(folders[0]) ? "shared" : "unknown";
  }

  /** An institution's main host keeps uploads for its parts too, in folders with no pages. */
  #isParentHost(folder: string): boolean {
    return this.#roots.some((root) => root.endsWith(`.${withoutWww(folder)}`));
  }

  #hasFrontPageOf(folder: string): boolean {
    return this.#pages.has(this.crawl.addresses.find(`http://${folder}`));
  }

  /** Of the nearest folder that any page loads from, most is loaded by the site, as from its `/uploads/sites/2/`. */
  #isAmongOwnAssets(file: number): boolean {
    const { loads } = this.layout.references;
    const folder = this.layout.fileFoldersOf(file).find((each) => loads.has(each));
    return folder !== undefined && 2 * (this.#references.loads.get(folder) ?? 0) > (loads.get(folder) ?? 0);
  }

  /** A host of files, such as a storage service, is another site's only if that site has pages in its domain. */
  #isUnclaimed(file: number): boolean {
    this.#domains ??= new Set(this.#roots.map((root) => domainOf(hostOf(root))));
    const domain = domainOf(hostOf(this.crawl.addresses.text(file)));
    return this.#domains.has(domain) || (!this.layout.hasPagesIn(domain) && lookupOf(this.crawl).succeeded(file));
  }
}
