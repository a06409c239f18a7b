import { NONE, type Crawl } from "../../crawl/crawl.js";
import { domainOf } from "../../url/domain.js";
import { countByFolder, foldersOf, type PageCount } from "./folders.js";
import { forEachLinkedFile, surveyOf, type Survey } from "./survey.js";

/** What its address says about a file. */
type Ground =
  /** It lies among the site's pages. */
  | "ours"
  /** It lies among other pages. */
  | "theirs"
  /** The site shares the place with others, as with a host's uploads folder or a CMS's download script. */
  | "shared"
  /** Its host has no page in the crawl. */
  | "unknown";

/** Decides which files are a site's own: by where they lie, and where that says nothing, by who links to them. */
export class Territory {
  readonly #crawl: Crawl;
  readonly #survey: Survey;
  readonly #pages: ReadonlySet<number>;
  readonly #pagesByFolder: ReadonlyMap<string, PageCount>;
  readonly #roots: readonly string[];
  readonly #linkCounts = new Map<number, number>();
  readonly #assetFolders: ReadonlySet<string>;
  #domains: ReadonlySet<string> | undefined;

  /** `pages` and `assets` are addresses. */
  constructor(crawl: Crawl, pages: readonly number[], assets: readonly number[]) {
    const { addresses } = crawl;
    this.#crawl = crawl;
    this.#survey = surveyOf(crawl);
    this.#pages = new Set(pages);
    this.#pagesByFolder = countByFolder(pages.map((address) => addresses.url(address)));
    this.#roots = [...this.#pagesByFolder.keys()].filter((folder) => folder.indexOf("/") === folder.length - 1);
    this.#assetFolders = new Set(assets.flatMap((address) => foldersOf(addresses.url(address))));
    forEachLinkedFile(crawl, this.#survey.isFile, pages, (file) => {
      this.#linkCounts.set(file, (this.#linkCounts.get(file) ?? 0) + 1);
    });
  }

  owns(file: number): boolean {
    const folders = this.#foldersOf(file);
    const ground = this.#groundOf(folders);
    if (ground === "ours") return true;
    if (2 * (this.#linkCounts.get(file) ?? 0) < this.#survey.linkCounts[file]) return false;
    return ground === "shared" || this.#isInAssetStore(folders) || (ground === "unknown" && this.#isOnDomain(folders));
  }

  isAmongOtherPages(file: number): boolean {
    return this.#groundOf(this.#foldersOf(file)) === "theirs";
  }

  /** Files among the site's pages that nothing in the crawl refers to. Mostly, a script loads them. */
  unlinkedFiles(): number[] {
    return [...this.#pagesByFolder.keys()]
      .flatMap((folder) => this.#survey.unlinked.get(folder) ?? [])
      .filter((file) => this.#groundOf(this.#foldersOf(file)) === "ours");
  }

  /** `/physics`, which redirects to `/physics/`, belongs with that folder and not with the one above. */
  #foldersOf(file: number): string[] {
    const url = this.#crawl.addresses.url(file);
    const asFolder = foldersOf(`${url}/`);
    return this.#survey.pagesByFolder.has(asFolder.at(-1) ?? "") ? asFolder : foldersOf(url);
  }

  /** The nearest pages decide. */
  #groundOf(folders: readonly string[]): Ground {
    for (const folder of folders.toReversed()) {
      const all = this.#survey.pagesByFolder.get(folder);
      const ours = this.#pagesByFolder.get(folder);
      if (!all) continue;
      if (!ours) return folder !== folders.at(-1) && this.#isParentHost(folder) ? "shared" : "theirs";
      if (all.direct > 0) return 2 * ours.direct > all.direct || this.#hasFrontPageOf(folder) ? "ours" : "shared";
    }
    return this.#pagesByFolder.has(folders[0]) ? "shared" : "unknown";
  }

  /** An institution's main host keeps uploads for its parts too, in folders with no pages. */
  #isParentHost(folder: string): boolean {
    const suffix = `.${folder.replace(/^www\./, "")}`;
    return this.#roots.some((root) => root.endsWith(suffix));
  }

  #hasFrontPageOf(folder: string): boolean {
    const address = this.#crawl.addresses.find(`http://${folder}`);
    return address !== NONE && this.#pages.has(address);
  }

  /** In a folder or host that has no pages, and from which the site loads assets. */
  #isInAssetStore(folders: readonly string[]): boolean {
    const store = folders.find((folder) => !this.#survey.pagesByFolder.has(folder));
    return store !== undefined && this.#assetFolders.has(store);
  }

  #isOnDomain(folders: readonly string[]): boolean {
    this.#domains ??= new Set(this.#roots.map(domainOf));
    return folders.length > 0 && this.#domains.has(domainOf(folders[0]));
  }
}
