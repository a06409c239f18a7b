// Follows a site's links and redirects to files. Unlike an asset, a linked file is kept only if it is the site's own.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf, type Lookup } from "../../crawl/lookup.js";
import type { Inventory } from "../usage/inventory.js";
import { usageOf } from "../usage/usage.js";
import { leadsToFile, overriddenFiles } from "./documents.js";
import type { LoadFollower } from "./loads.js";
import type { NeedList } from "./need-list.js";
import type { Ownership } from "./ownership.js";
import type { KeepReason } from "./reasons.js";

export class LinkFollower {
  readonly #crawl: Crawl;
  readonly #lookup: Lookup;
  readonly #inventory: Inventory;

  constructor(
    private readonly list: NeedList,
    private readonly loads: LoadFollower,
    private readonly ownership: Ownership,
  ) {
    this.#crawl = list.crawl;
    this.#lookup = lookupOf(list.crawl);
    this.#inventory = usageOf(list.crawl).inventory;
  }

  /** Adds where a page redirects to, and what redirects to it from anywhere but among other sites' pages. */
  addRedirectsOf(page: number): void {
    for (const target of this.#lookup.redirects(page)) this.addWithRedirects(target);
    for (const file of this.#inventory.redirectsTo.get(page) ?? []) {
      if (!this.ownership.isAmongOtherPages(file)) this.addWithRedirects(file);
    }
  }

  /** Adds the files that an address links to, if they are the site's own or redirect to something that is. */
  addLinksOf(user: number): void {
    const { list, ownership } = this;
    for (const link of this.#inventory.linkedFiles(user)) {
      if (list.reasons.has(link) || list.passedOver.has(link)) continue;
      const landing = this.#lookup.landing(link);
      const endsInOwnFile = landing !== link && this.#inventory.isFile(landing) && ownership.owns(landing);
      if (list.reasons.get(landing) === "page" || ownership.owns(link) || endsInOwnFile) {
        list.claim(link, { evidence: "link", user });
        this.addWithRedirects(link);
      } else {
        list.passedOver.add(link);
      }
    }
  }

  /** Adds the files that `in` overrides name, and the redirects by which the site's links reach them. */
  addOverriddenFiles(): void {
    const { site, passedOver, reasons } = this.list;
    for (const file of overriddenFiles(site.overrides, this.#crawl)) this.addWithRedirects(file, "override-in");
    for (const link of [...passedOver]) {
      if (reasons.get(this.#lookup.landing(link)) === "override-in") this.addWithRedirects(link, "override-in");
    }
  }

  /** Adds a file with its chain of redirects. Where they end is left out if it is a page, or another site's file. */
  addWithRedirects(start: number, reason?: KeepReason): void {
    const { list, loads, ownership } = this;
    const queue = [start];
    const added: number[] = [];
    for (const address of queue) {
      if (this.#crawl.addresses.page(address) !== NONE) continue;
      const targets = this.#lookup.redirects(address);
      const isForeignEnd =
        address !== start && targets.length === 0 && ownership.isAmongOtherPages(address) && !ownership.owns(address);
      if (isForeignEnd && reason !== "override-in") {
        list.passedOver.add(address);
      } else if (list.add(address, reason ?? this.#reasonFor(address))) {
        added.push(address);
        for (const target of targets) {
          if (this.#inventory.isFile(target)) list.claim(target, { evidence: "reference", user: address });
        }
        queue.push(...targets);
      }
    }
    if (loads.isShown(start)) loads.addAssetsOf(added);
  }

  /** Whether a person should be told of a file that was passed over: it has content, and may well be the site's. */
  isCloseCall(file: number): boolean {
    const { site, dependents } = this.list;
    const isOverridden = site.overrides.documentVerdict(this.#crawl.addresses.url(file)) === false;
    const isFrame = dependents.has(file) && !this.#inventory.isFile(file);
    const hasContent = leadsToFile(this.#crawl, file) || isFrame;
    return hasContent && !isOverridden && !this.ownership.isClearlyForeign(this.#lookup.landing(file));
  }

  /** A redirect to a document counts with the document. */
  #reasonFor(file: number): KeepReason {
    const { addresses, records } = this.#crawl;
    if (leadsToFile(this.#crawl, file)) return "document";
    return addresses.records(file).some((record) => records.status(record) >= 400) ? "error" : "redirect";
  }
}
