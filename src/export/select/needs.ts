import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf, type Lookup } from "../../crawl/lookup.js";
import type { Overrides } from "../../labels/overrides.js";
import { addTo } from "../../run/collections.js";
import type { PackedMap } from "../../run/packed-map.js";
import { foldersOf, hostnameOf, rootOf } from "../../url/folders.js";
import { isStronger, type Claim } from "../usage/claims.js";
import { canStray, HOST_FILES } from "../usage/strays.js";
import { usageOf, type Usage } from "../usage/usage.js";
import type { Use } from "../usage/use-graph.js";
import { dependentsOf, type Remainder } from "./dependents.js";
import { isDocument, overriddenFiles } from "./documents.js";
import { Ownership } from "./ownership.js";
import { isKept, type KeepReason, type Reason } from "./reasons.js";

/** The addresses that a site refers to, whatever their records. */
export interface Needs {
  /** For each captured address that the site leads to: why it is needed, or why not. */
  readonly reasons: ReadonlyMap<number, Reason>;
  /** The site's strongest claim on each file that it needs. */
  readonly claims: ReadonlyMap<number, Claim>;
  /** All that it loads, captured or not. */
  readonly assets: ReadonlySet<number>;
  /** Files that stay out, though some evidence says that they are the site's. */
  readonly closeCalls: readonly number[];
  /** The pages that an override took out of the site, and the files that it keeps out. */
  readonly takenDown: ReadonlySet<number>;
}

/** `alsoOut` are addresses to treat as if an override kept them out. */
export function needsOf(crawl: Crawl, site: Site, alsoOut: ReadonlySet<number> = new Set()): Needs {
  const needs = walkFrom(crawl, site, alsoOut, new Map());
  if (needs.takenDown.size === 0) return needs;
  // Only a whole walk shows what else the site needs. The second leaves out what the takedowns alone do.
  const { only } = dependentsOf(crawl, needs.takenDown, remainderOf(crawl, site, needs));
  return only.size === 0 ? needs : walkFrom(crawl, site, alsoOut, only);
}

/** The site's overrides, less their hold on what an exception's page loads from under the same takedown. */
export function withExceptedAssets(crawl: Crawl, site: Site): Overrides {
  const { addresses } = crawl;
  const { overrides, boundary } = site;
  const { addresses: excepted, lifted } = overrides.exceptions();
  const inside = Uint32Array.from(excepted, (address) => addresses.page(address));
  if (inside.length === 0) return overrides;
  const alone = { ...site, boundary: { ...boundary, inside }, overrides: lifted };
  const { assets } = walkFrom(crawl, alone, new Set(), new Map());
  const isFreed = (address: number): boolean => assets.has(address) && !isDocument(crawl, address);
  return { ...overrides, verdict: (url) => (isFreed(addresses.find(url)) ? lifted : overrides).verdict(url) };
}

/** What a site keeps, as its takedowns see it. */
export function remainderOf(
  { addresses }: Crawl,
  { overrides }: Site,
  { reasons }: { reasons: Needs["reasons"] | PackedMap<Reason> },
): Remainder {
  return {
    addresses: [...reasons].flatMap(([address, reason]) => (isKept(reason) ? address : [])),
    stays: (address, of) =>
      reasons.get(address) === "page" || overrides.spares(addresses.url(address), addresses.url(of)),
  };
}

/** Walks out from a site's pages. The strongest claims come first, since an address keeps its first reason. */
function walkFrom(
  crawl: Crawl,
  site: Site,
  alsoOut: ReadonlySet<number>,
  dependents: ReadonlyMap<number, number>,
): Needs {
  const walk = new Walk(crawl, site, alsoOut, dependents);
  walk.addSeedChain();
  walk.addAssets([...walk.reasons.keys()].filter((address) => !alsoOut.has(address)));
  walk.addFiles();
  return walk;
}

const BY_PLACE: Claim = { evidence: "place", user: NONE };

class Walk implements Needs {
  readonly reasons = new Map<number, Reason>();
  readonly claims = new Map<number, Claim>();
  readonly assets = new Set<number>();
  closeCalls: number[] = [];
  readonly takenDown: Set<number>;
  readonly #pages: number[];
  readonly #lookup: Lookup;
  readonly #usage: Usage;
  /** Guesses wait until all that is sure has been added, so that a file gets the reason that is sure. */
  readonly #guesses: { files: Use["files"]; claim: Claim; reason: KeepReason | undefined }[] = [];
  /** The assets that `#load` has followed. */
  readonly #loaded = new Set<number>();
  /** Files that were considered and left out. */
  readonly #refused = new Set<number>();
  /** Documents that a correction leaves out. Unlike a takedown, they take nothing with them. */
  readonly #disowned = new Set<number>();
  /** The needed addresses, in order, and how many of them `addUses` has dealt with. */
  readonly #users: number[] = [];
  #usersDone = 0;
  /** The lists of files, and the ids of mentions, that have been dealt with. */
  readonly #seen = new Set<unknown>();
  /** The folders that the site has something in or mentions, from which a script's paths may start. */
  readonly #folders = new Set([""]);
  /** The files that a mention names if it starts from a folder that is not among those yet. */
  readonly #waiting = new Map<string, { files: readonly number[]; claim: Claim }[]>();

  constructor(
    private readonly crawl: Crawl,
    private readonly site: Site,
    alsoOut: ReadonlySet<number>,
    /** What only the takedowns surely use. No guess brings these back. */
    private readonly dependents: ReadonlyMap<number, number>,
  ) {
    const { pages } = crawl;
    this.#lookup = lookupOf(crawl);
    this.#usage = usageOf(crawl);
    this.#pages = Array.from(site.boundary.inside, (page) => pages.address(page)).filter((page) => !alsoOut.has(page));
    for (const page of this.#pages) this.#need(page, "page");
    for (const address of alsoOut) this.reasons.set(address, "override-out");
    this.takenDown = new Set([...Array.from(site.withdrawn, (page) => pages.address(page)), ...alsoOut]);
  }

  /** The way from the seed to its page, which can pass through a page that only refreshes to the next. */
  addSeedChain(): void {
    const { addresses, pages } = this.crawl;
    const chain = new Set([this.site.seed.address]);
    for (const address of chain) {
      const page = addresses.page(address);
      if (page === NONE) {
        if (this.#add(address, "redirect")) for (const target of addresses.redirects(address)) chain.add(target);
      } else if (page !== this.site.seed.page && pages.refresh(page) !== NONE) {
        this.#add(address, "redirect");
        for (const link of addresses.links(address)) {
          if (addresses.page(addresses.landing(link)) === pages.refresh(page)) chain.add(link);
        }
      }
    }
  }

  /** All that the addresses load by reference or by the crawler's account. A frame is an asset too. */
  addAssets(users: readonly number[]): void {
    this.#load(users.flatMap((user) => this.#assetsOf(user)));
  }

  addFiles(): void {
    const { crawl, site, reasons } = this;
    const { layout, strays } = this.#usage;
    if (layout.files.length === 0 && layout.fragments.length === 0) {
      this.#addUses();
      return;
    }
    const ownership = new Ownership(crawl, layout, this.#pages, [...this.assets]);
    const follow = (start: number, reason?: KeepReason): void => this.#addChain(ownership, start, reason);

    for (const page of this.#pages) {
      for (const target of this.#lookup.redirects(page)) follow(target);
      for (const file of layout.redirectsTo.get(page) ?? []) if (!ownership.isAmongOtherPages(file)) follow(file);
    }
    for (const page of this.#pages) this.#addLinks(ownership, page);
    for (const file of overriddenFiles(site.overrides, crawl)) follow(file, "override-in");
    // A link to such a file may pass through a redirect.
    for (const link of [...this.#refused]) {
      if (reasons.get(this.#lookup.landing(link)) === "override-in") follow(link, "override-in");
    }
    this.#addUses(ownership);
    const canLie = (file: number): boolean => !reasons.has(file) && canStray(crawl, file);
    for (const folder of ownership.ownFolders())
      this.#guess(layout.filesByFolder.get(folder)?.filter(canLie), BY_PLACE);
    for (const folder of ownership.sharedFolders()) this.#guess(strays.amongPages.get(folder), BY_PLACE);
    this.#addUses(ownership);
    if (this.#isWholeCrawl()) this.#guess(layout.files.filter(canLie), BY_PLACE);
    this.#addUses(ownership);
    for (const file of this.#onItsHosts((root) => HOST_FILES.map((name) => `http://${root}${name}`)))
      follow(file, "host-file");
    for (const file of this.#onItsHosts((root) => [`dns:${hostnameOf(root)}`])) this.#add(file, "host-file");

    for (const file of this.#disowned) reasons.set(file, "override-out");
    const refused = [...this.#refused].filter((file) => !reasons.has(file));
    for (const file of refused) reasons.set(file, this.dependents.has(file) ? "override-out" : "outside-link");
    this.closeCalls = refused.filter((file) => this.#isCloseCall(ownership, file));
  }

  /** All the other evidence, for every address that is needed so far and for those that it brings in. */
  #addUses(ownership?: Ownership): void {
    do {
      while (this.#usersDone < this.#users.length) this.#addUsesOf(this.#users[this.#usersDone++], ownership);
      for (const { files, claim, reason } of this.#guesses.splice(0)) {
        for (const file of files) this.#takeGuess(file, claim, reason);
      }
    } while (this.#usersDone < this.#users.length || this.#guesses.length > 0);
  }

  #addUsesOf(user: number, ownership: Ownership | undefined): void {
    if (!this.#isShown(user)) return;
    for (const { files, evidence, isGuess, key } of this.#usage.usesOf(user)) {
      if (files.length === 0 || !this.#isNew(key)) continue;
      const claim = { evidence, user };
      if (isGuess) this.#guess(files, claim);
      else this.#load(Array.from(files, (file) => [file, claim]));
    }
    if (!ownership) return;
    // Crawlers list links for scripts and documents too.
    if (this.#usage.layout.isFile(user)) this.#addLinks(ownership, user);
    this.#addPaths(user);
  }

  /** True if the address is needed now and was not before. */
  #add(address: number, reason: KeepReason): boolean {
    const { addresses } = this.crawl;
    if (this.reasons.has(address) || addresses.records(address).length === 0) return false;
    const { overrides } = this.site;
    const url = addresses.url(address);
    const isOut = overrides.verdict(url) === false;
    if (isOut && addresses.page(address) === NONE) this.takenDown.add(address);
    if (isOut || this.dependents.has(address)) this.reasons.set(address, "override-out");
    else if (overrides.documentVerdict(url) === false && isDocument(this.crawl, address)) this.#disowned.add(address);
    else this.#need(address, reason);
    return this.#isNeeded(address);
  }

  #need(address: number, reason: KeepReason): void {
    this.reasons.set(address, reason);
    this.#users.push(address);
  }

  #isNeeded(address: number): boolean {
    const reason = this.reasons.get(address);
    return reason !== undefined && isKept(reason);
  }

  #claim(file: number, claim: Claim): void {
    if (this.reasons.get(file) !== "page" && isStronger(claim, this.claims.get(file))) this.claims.set(file, claim);
  }

  #isNew(item: unknown): boolean {
    return this.#seen.size < this.#seen.add(item).size;
  }

  /**
   * Whether a browser goes on to what it loads. It does not for the error page of a missing image. And a browser-based
   * crawler lists an outside page's files under the address that it first asked for, which may be the site's.
   */
  #isShown(address: number): boolean {
    const landing = this.crawl.addresses.landing(address);
    if (this.crawl.addresses.page(landing) !== NONE) return this.#isNeeded(landing);
    return this.#hasContent(address);
  }

  #hasContent(address: number): boolean {
    const lookup = this.#lookup;
    return (
      lookup.succeeded(this.crawl.addresses.landing(address)) || lookup.isLinked(address) || lookup.isFramed(address)
    );
  }

  #assetsOf(user: number): [asset: number, claim: Claim][] {
    const { addresses } = this.crawl;
    const claimed: [number, Claim][] = [];
    for (const asset of addresses.noted(user)) claimed.push([asset, { evidence: "notes", user }]);
    for (const asset of addresses.referenced(user)) claimed.push([asset, { evidence: "reference", user }]);
    return claimed;
  }

  /** Adds assets, with all that they load in turn, through any redirect. */
  #load(queue: [asset: number, claim: Claim][], reason: KeepReason = "asset"): void {
    const { addresses, pages } = this.crawl;
    for (const [asset, claim] of queue) {
      if (this.reasons.get(asset) === "page") continue;
      if (reason === "asset") this.assets.add(asset);
      this.#claim(asset, claim);
      // A request that got no answer is kept with the rest.
      this.#add(asset, reason);
      if (this.#loaded.has(asset)) continue;
      this.#loaded.add(asset);
      if (!this.#lookup.isAnswered(asset)) this.#addSubstitutes(asset, claim, reason);
      if (!this.#isNeeded(asset)) continue;
      const page = addresses.page(asset);
      // A frame goes where its refresh sends it.
      const refresh = page === NONE || pages.refresh(page) === NONE ? [] : [pages.address(pages.refresh(page))];
      for (const target of [...addresses.redirects(asset), ...refresh])
        queue.push([target, { evidence: "reference", user: asset }]);
      if (this.#hasContent(asset)) for (const next of this.#assetsOf(asset)) queue.push(next);
    }
  }

  /** What a viewer answers with for an asset that was not captured as it is spelled. An override may spell it so too. */
  #addSubstitutes(asset: number, claim: Claim, reason: KeepReason): void {
    const { captures, isLoose } = this.#lookup.asset(asset);
    if (captures.length === 0) return;
    if (this.site.overrides.verdict(this.crawl.addresses.url(asset)) !== false) this.#guess(captures, claim, reason);
    else if (!isLoose) {
      for (const capture of captures.filter((each) => !this.reasons.has(each))) {
        this.reasons.set(capture, "override-out");
        this.takenDown.add(capture);
      }
    }
  }

  /** Notes captured files that the site may need. */
  #guess(files: Use["files"] | undefined, claim: Claim, reason?: KeepReason): void {
    if (files?.length) this.#guesses.push({ files, claim, reason });
  }

  #takeGuess(file: number, claim: Claim, reason: KeepReason | undefined): void {
    const isNearby = claim.evidence === "time" || claim.evidence === "place";
    if (this.dependents.has(file)) {
      const isSpokenFor = isNearby && !["time", "place"].includes(this.#usage.claimOn(file)?.evidence ?? "place");
      if (!isSpokenFor) this.#refused.add(file);
    } else if (isNearby && this.reasons.has(file)) this.#claim(file, claim);
    else {
      const isLinked = this.#usage.layout.references.links.has(file) && this.#leadsToFile(file);
      this.#load([[file, claim]], reason ?? (!isNearby ? "asset" : isLinked ? "document" : "unlinked"));
    }
  }

  /** The files whose paths it mentions, if they start from any of the site's folders, and the strays in its own. */
  #addPaths(user: number): void {
    const { addresses } = this.crawl;
    const { mentions, strays } = this.#usage;
    const claim: Claim = { evidence: "mention", user };
    for (const id of addresses.mentions(user)) {
      const completions = this.#isNew(id) ? mentions.completionsOf(id) : undefined;
      if (!completions?.size || !this.#isNew(completions)) continue;
      for (const [folder, files] of completions) {
        if (this.#folders.has(folder)) this.#guess(files, claim);
        else addTo(this.#waiting, folder, { files, claim });
      }
    }
    for (const folder of [...foldersOf(addresses.text(user)), ...mentions.foldersOf(user)]) {
      if (this.#folders.has(folder)) continue;
      this.#folders.add(folder);
      for (const waiting of this.#waiting.get(folder) ?? []) this.#guess(waiting.files, waiting.claim);
      this.#guess(strays.amongFiles.get(folder), BY_PLACE);
    }
  }

  #addLinks(ownership: Ownership, user: number): void {
    for (const link of this.#usage.layout.linkedFiles(user)) {
      if (this.reasons.has(link) || this.#refused.has(link)) continue;
      const landing = this.#lookup.landing(link);
      const endsInOwnFile = landing !== link && this.#usage.layout.isFile(landing) && ownership.owns(landing);
      if (this.reasons.get(landing) === "page" || ownership.owns(link) || endsInOwnFile) {
        this.#claim(link, { evidence: "link", user });
        this.#addChain(ownership, link, undefined);
      } else this.#refused.add(link);
    }
  }

  /** One of the site's addresses with all its redirects. Where they end is left out if it is a page, or another site's. */
  #addChain(ownership: Ownership, start: number, reason: KeepReason | undefined): void {
    const queue = [start];
    const added: number[] = [];
    for (const address of queue) {
      if (this.crawl.addresses.page(address) !== NONE) continue;
      const targets = this.#lookup.redirects(address);
      const isForeignEnd =
        address !== start && targets.length === 0 && ownership.isAmongOtherPages(address) && !ownership.owns(address);
      if (isForeignEnd && reason !== "override-in") this.#refused.add(address);
      else if (this.#add(address, reason ?? this.#kindOf(address))) {
        added.push(address);
        for (const target of targets.filter((each) => this.#usage.layout.isFile(each))) {
          this.#claim(target, { evidence: "reference", user: address });
        }
        queue.push(...targets);
      }
    }
    if (this.#isShown(start)) this.addAssets(added);
  }

  /** A redirect to a document counts with the document. */
  #kindOf(file: number): KeepReason {
    const { addresses, records } = this.crawl;
    if (this.#leadsToFile(file)) return "document";
    return addresses.records(file).some((record) => records.status(record) >= 400) ? "error" : "redirect";
  }

  #leadsToFile(file: number): boolean {
    const landing = this.#lookup.landing(file);
    return this.crawl.addresses.page(landing) === NONE && this.#lookup.succeeded(landing);
  }

  #isCloseCall(ownership: Ownership, file: number): boolean {
    const isOverridden = this.site.overrides.documentVerdict(this.crawl.addresses.url(file)) === false;
    const isFrame = this.dependents.has(file) && !this.#usage.layout.isFile(file);
    return (
      (this.#leadsToFile(file) || isFrame) && !isOverridden && !ownership.isClearlyOthers(this.#lookup.landing(file))
    );
  }

  /** The crawl has no other site to own anything, and nothing is being taken down. */
  #isWholeCrawl(): boolean {
    const { pages } = this.#usage.layout;
    return pages.every((page) => this.#isNeeded(page)) && ![...this.reasons.values()].includes("override-out");
  }

  /** The captured addresses among some URLs for each host from which the site keeps anything. */
  #onItsHosts(urlsOn: (root: string) => string[]): number[] {
    const { addresses } = this.crawl;
    const roots = new Set(this.#users.map((address) => rootOf(addresses.text(address))));
    return [...roots]
      .flatMap(urlsOn)
      .map((url) => addresses.find(url))
      .filter((address) => address !== NONE);
  }
}
