import type { Site } from "../../boundary/boundary.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isStronger, type Claim } from "../usage/claims.js";
import { isDocument } from "./documents.js";
import { isKept, type KeepReason, type Reason } from "./reasons.js";

/**
 * What a walk has decided so far. It starts with the site's pages. Every other address gets in through `add`, so no
 * step of the walk can keep what an override keeps out.
 */
export class NeedList {
  /** These three are those of `Needs`. */
  readonly reasons = new Map<number, Reason>();
  readonly claims = new Map<number, Claim>();
  readonly takenDown: Set<number>;
  /** The addresses of the site's pages. */
  readonly pages: readonly number[];
  /** The needed addresses, in the order in which they were added. */
  readonly needed: number[] = [];
  /** Files that a step considered and did not add. A later step still may, so they have no reason until `finish`. */
  readonly passedOver = new Set<number>();
  /** Documents that a correction leaves out. Unlike a takedown, they take nothing with them. */
  readonly #correctedOut = new Set<number>();

  constructor(
    readonly crawl: Crawl,
    readonly site: Site,
    alsoOut: ReadonlySet<number>,
    /** The files that go with the takedowns: see `dependentsOf`. No guess brings these back. */
    readonly dependents: ReadonlyMap<number, number>,
  ) {
    const { pages } = crawl;
    this.pages = Array.from(site.boundary.inside, (page) => pages.address(page)).filter((page) => !alsoOut.has(page));
    for (const page of this.pages) this.#need(page, "page");
    this.takenDown = new Set(Array.from(site.withdrawn, (page) => pages.address(page)));
    for (const address of alsoOut) this.takeDown(address);
  }

  /** Adds a captured address, unless it is decided already or an override keeps it out. True if it was added. */
  add(address: number, reason: KeepReason): boolean {
    const { addresses } = this.crawl;
    if (this.reasons.has(address) || addresses.records(address).length === 0) return false;
    const { overrides } = this.site;
    const url = addresses.url(address);
    const isOut = overrides.verdict(url) === false;
    if (isOut && addresses.page(address) === NONE) this.takenDown.add(address);
    if (isOut || this.dependents.has(address)) {
      this.reasons.set(address, "override-out");
    } else if (overrides.documentVerdict(url) === false && isDocument(this.crawl, address)) {
      this.#correctedOut.add(address);
    } else {
      this.#need(address, reason);
    }
    return this.isNeeded(address);
  }

  takeDown(address: number): void {
    this.reasons.set(address, "override-out");
    this.takenDown.add(address);
  }

  isNeeded(address: number): boolean {
    const reason = this.reasons.get(address);
    return reason !== undefined && isKept(reason);
  }

  /** Notes the evidence for a file, if it is the strongest so far. */
  claim(file: number, claim: Claim): void {
    if (this.reasons.get(file) !== "page" && isStronger(claim, this.claims.get(file))) this.claims.set(file, claim);
  }

  /** Gives a reason to each file that was left out without one. Returns those that were passed over for good. */
  finish(): number[] {
    const { reasons } = this;
    for (const file of this.#correctedOut) reasons.set(file, "override-out");
    const passedOver = [...this.passedOver].filter((file) => !reasons.has(file));
    for (const file of passedOver) reasons.set(file, this.dependents.has(file) ? "override-out" : "outside-link");
    return passedOver;
  }

  #need(address: number, reason: KeepReason): void {
    this.reasons.set(address, reason);
    this.needed.push(address);
  }
}
