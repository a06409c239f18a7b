// Follows what a site loads or may load. Whose such a file is does not matter: the pages do not replay without it.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf, type Lookup } from "../../crawl/lookup.js";
import { addTo } from "../../run/collections.js";
import { foldersOf } from "../../url/address.js";
import { BY_PLACE, isCircumstantial, type Claim } from "../usage/claims.js";
import type { Completions } from "../usage/mentions.js";
import { usageOf, type Usage } from "../usage/usage.js";
import type { Use } from "../usage/use-graph.js";
import { leadsToFile } from "./documents.js";
import type { NeedList } from "./need-list.js";
import type { KeepReason } from "./reasons.js";

type ClaimedAsset = [asset: number, claim: Claim];

export class LoadFollower {
  /** All that the site loads, captured or not. */
  readonly assets = new Set<number>();
  readonly #crawl: Crawl;
  readonly #lookup: Lookup;
  readonly #usage: Usage;
  /** Guesses wait until all that is sure has been added, so that a file gets the reason that is sure. */
  readonly #guesses: { files: Use["files"]; claim: Claim; reason: KeepReason | undefined }[] = [];
  readonly #followedAssets = new Set<number>();
  readonly #followedUses = new Set<Use["key"]>();
  /** How many of the needed addresses `addUses` has dealt with. */
  #usersDone = 0;

  constructor(private readonly list: NeedList) {
    this.#crawl = list.crawl;
    this.#lookup = lookupOf(list.crawl);
    this.#usage = usageOf(list.crawl);
  }

  /** Adds all that some addresses load, by reference or by the crawler's notes. A frame is an asset too. */
  addAssetsOf(users: readonly number[]): void {
    this.#load(users.flatMap((user) => this.#assetsOf(user)));
  }

  /**
   * Follows all the other evidence and the guesses, for every needed address and for those that it brings in.
   * `onUser` is called once for each such address that is shown, and may add more.
   */
  addUses(onUser?: (user: number) => void): void {
    const { needed } = this.list;
    do {
      while (this.#usersDone < needed.length) {
        const user = needed[this.#usersDone++];
        if (!this.isShown(user)) continue;
        this.#addUsesOf(user);
        onUser?.(user);
      }
      for (const { files, claim, reason } of this.#guesses.splice(0)) {
        for (const file of files) this.#addGuess(file, claim, reason);
      }
    } while (this.#usersDone < needed.length || this.#guesses.length > 0);
  }

  /** Notes captured files that the site may need, for `addUses` to add. */
  guess(files: Use["files"] | undefined, claim: Claim, reason?: KeepReason): void {
    if (files?.length) this.#guesses.push({ files, claim, reason });
  }

  /**
   * Whether a browser shows the address, and so goes on to what it loads. It does not show the error page of a missing
   * image. Nor does a redirect to an outside page count, though a browser-based crawler lists that page's files under it.
   */
  isShown(address: number): boolean {
    const landing = this.#crawl.addresses.landing(address);
    if (this.#crawl.addresses.page(landing) !== NONE) return this.list.isNeeded(landing);
    return this.#hasContent(address);
  }

  /** An error page has content too, if a link or a frame shows it. */
  #hasContent(address: number): boolean {
    const lookup = this.#lookup;
    const landing = this.#crawl.addresses.landing(address);
    return lookup.succeeded(landing) || lookup.isLinked(address) || lookup.isFramed(address);
  }

  #assetsOf(user: number): ClaimedAsset[] {
    const { addresses } = this.#crawl;
    const claimed: ClaimedAsset[] = [];
    for (const asset of addresses.noted(user)) claimed.push([asset, { evidence: "notes", user }]);
    for (const asset of addresses.referenced(user)) claimed.push([asset, { evidence: "reference", user }]);
    return claimed;
  }

  #addUsesOf(user: number): void {
    for (const { files, evidence, isGuess, key } of this.#usage.usesOf(user)) {
      if (files.length === 0 || this.#followedUses.has(key)) continue;
      this.#followedUses.add(key);
      const claim = { evidence, user };
      if (isGuess) this.guess(files, claim);
      else this.#load(Array.from(files, (file) => [file, claim]));
    }
  }

  /** Adds assets, with all that they load in turn, through any redirect. */
  #load(queue: ClaimedAsset[], reason: KeepReason = "asset"): void {
    const { list } = this;
    const { addresses, pages } = this.#crawl;
    for (const [asset, claim] of queue) {
      if (list.reasons.get(asset) === "page") continue;
      if (reason === "asset") this.assets.add(asset);
      list.claim(asset, claim);
      // Even if it got no answer, so that its request is kept.
      list.add(asset, reason);
      if (this.#followedAssets.has(asset)) continue;
      this.#followedAssets.add(asset);
      if (!this.#lookup.isAnswered(asset)) this.#addSubstitutes(asset, claim, reason);
      if (!list.isNeeded(asset)) continue;
      const page = addresses.page(asset);
      // A frame goes where its refresh sends it.
      const refresh = page === NONE || pages.refresh(page) === NONE ? [] : [pages.address(pages.refresh(page))];
      for (const target of [...addresses.redirects(asset), ...refresh]) {
        queue.push([target, { evidence: "reference", user: asset }]);
      }
      if (this.#hasContent(asset)) for (const next of this.#assetsOf(asset)) queue.push(next);
    }
  }

  /**
   * A viewer answers `site.css?ver=2` with `site.css?ver=1` if only that was captured. An override that takes down the
   * spelling in the page takes down its capture too, unless the match is loose.
   */
  #addSubstitutes(asset: number, claim: Claim, reason: KeepReason): void {
    const { list } = this;
    const { captures, isLoose } = this.#lookup.asset(asset);
    if (captures.length === 0) return;
    if (list.site.overrides.verdict(this.#crawl.addresses.url(asset)) !== false) this.guess(captures, claim, reason);
    else if (!isLoose) for (const capture of captures) if (!list.reasons.has(capture)) list.takeDown(capture);
  }

  #addGuess(file: number, claim: Claim, reason: KeepReason | undefined): void {
    const { list } = this;
    const isWeak = isCircumstantial(claim.evidence);
    if (list.dependents.has(file)) {
      // It goes with a takedown. That is no close call if better evidence than this says whose it is.
      const isOutweighed = isWeak && !isCircumstantial(this.#usage.claimOn(file)?.evidence ?? "place");
      if (!isOutweighed) list.passedOver.add(file);
    } else if (isWeak && list.reasons.has(file)) {
      list.claim(file, claim);
    } else {
      this.#load([[file, claim]], reason ?? (isWeak ? this.#reasonForNearby(file) : "asset"));
    }
  }

  /** For a file that only time or place ties to the site. A link from any page of the crawl makes it a document. */
  #reasonForNearby(file: number): KeepReason {
    return this.#usage.inventory.references.links.has(file) && leadsToFile(this.#crawl, file) ? "document" : "unlinked";
  }
}

/**
 * A script's `"chunks/map.js"` may start from any folder that the site has something in or mentions. Gives a function
 * that guesses at the files which an address mentions in that way, and at the strays in the folders that it adds.
 */
export function mentionFollower(crawl: Crawl, loads: LoadFollower): (user: number) => void {
  const { addresses } = crawl;
  const { mentions, strays } = usageOf(crawl);
  const [followedIds, followedCompletions] = [new Set<number>(), new Set<Completions>()];
  // A mention that has its host starts from "".
  const siteFolders = new Set([""]);
  // By a folder that is not among those yet, the files that mentions would name from there.
  const waiting = new Map<string, { files: readonly number[]; claim: Claim }[]>();

  return (user) => {
    const claim: Claim = { evidence: "mention", user };
    for (const id of addresses.mentions(user)) {
      if (followedIds.has(id)) continue;
      followedIds.add(id);
      const completions = mentions.completionsOf(id);
      if (completions.size === 0 || followedCompletions.has(completions)) continue;
      followedCompletions.add(completions);
      for (const [folder, files] of completions) {
        if (siteFolders.has(folder)) loads.guess(files, claim);
        else addTo(waiting, folder, { files, claim });
      }
    }
    for (const folder of [...foldersOf(addresses.text(user)), ...mentions.foldersOf(user)]) {
      if (siteFolders.has(folder)) continue;
      siteFolders.add(folder);
      for (const earlier of waiting.get(folder) ?? []) loads.guess(earlier.files, earlier.claim);
      loads.guess(strays.amongFiles.get(folder), BY_PLACE);
    }
  };
}
