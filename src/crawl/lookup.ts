import { entryOf, weaklyMemoised } from "../run/collections.js";
import { GrowingList } from "../run/packed.js";
import { CaptureMatcher, type ViewerMatch } from "../url/fuzzy-match.js";
import { ANSWER_TYPES, NONE, type Crawl } from "./crawl.js";

const NO_MATCH: ViewerMatch = { captures: [], isLoose: false };

/** Bits for how pages refer to an address. */
const [LINKED, FRAMED] = [1, 2];

export const lookupOf = weaklyMemoised((crawl: Crawl) => new Lookup(crawl));

/**
 * Finds the captures that a viewer would answer a request with. That is more than an exact match: asked for
 * `/app.js?_=1700000999`, a viewer serves the captured `/app.js?_=1700000123`.
 */
export class Lookup {
  readonly #crawl: Crawl;
  readonly #isAnswered: Uint8Array;
  readonly #answered = { files: new GrowingList(), pages: new GrowingList() };
  readonly #matchers = new Map<"files" | "pages", CaptureMatcher>();
  readonly #assetMatches = new Map<number, ViewerMatch>();
  /** What `resolve` found for each address: a file's address plus 1, NONE for no file, or 0 if it was never asked. */
  readonly #resolved: Int32Array;
  /** LINKED and FRAMED, for each address. */
  #roles: Uint8Array | undefined;

  constructor(crawl: Crawl) {
    const { addresses, records } = (this.#crawl = crawl);
    this.#isAnswered = new Uint8Array(addresses.count);
    this.#resolved = new Int32Array(addresses.count);
    for (let record = 0; record < records.count; record++) {
      const address = records.address(record);
      if (address === NONE || this.#isAnswered[address] || !records.counts(record)) continue;
      if (!ANSWER_TYPES.includes(records.type(record))) continue;
      this.#isAnswered[address] = 1;
      this.#answered[addresses.page(address) === NONE ? "files" : "pages"].push(address);
    }
  }

  /** Whether it has a response, a revisit or a resource that counts. A request alone is not enough. */
  isAnswered(address: number): boolean {
    return address !== NONE && this.#isAnswered[address] === 1;
  }

  /** Whether any page links to it, other than as its frame. */
  isLinked(address: number): boolean {
    return ((this.#roles ??= this.#findRoles())[address] & LINKED) !== 0;
  }

  isFramed(address: number): boolean {
    return ((this.#roles ??= this.#findRoles())[address] & FRAMED) !== 0;
  }

  /** Whether some capture of it has a status of 2xx. */
  succeeded(address: number): boolean {
    const { addresses, records } = this.#crawl;
    return addresses.records(address).some((record) => Math.floor(records.status(record) / 100) === 2);
  }

  /** The captures for a URL. Without an exact match only files are tried, and for a frame pages too. */
  url(url: string, isFrame = false): ViewerMatch {
    const address = this.#crawl.addresses.find(url);
    return this.isAnswered(address) ? { captures: [address], isLoose: false } : this.#match(url, isFrame);
  }

  /** The same for an address that a page loads. */
  asset(address: number): ViewerMatch {
    if (this.isAnswered(address)) return { captures: [address], isLoose: false };
    return entryOf(this.#assetMatches, address, () => this.#match(this.#urlOf(address), this.isFramed(address)));
  }

  /**
   * The captured file that a link or a redirect leads to, perhaps under a slightly different URL; else the address
   * itself.
   */
  resolve(address: number): number {
    if (this.isAnswered(address) || this.#answered.files.length === 0) return address;
    if (this.#resolved[address] === 0) {
      const { captures, isLoose } = this.#match(this.#urlOf(address), false);
      this.#resolved[address] = captures.length === 0 || isLoose ? NONE : captures[0] + 1;
    }
    return this.#resolved[address] === NONE ? address : this.#resolved[address] - 1;
  }

  redirects(address: number): Uint32Array {
    const targets = this.#crawl.addresses.redirects(address);
    return targets.length === 0 ? targets : targets.map((target) => this.resolve(target));
  }

  /** Where its redirects end. */
  landing(address: number): number {
    return this.resolve(this.#crawl.addresses.landing(address));
  }

  /** Matches URLs as a viewer would whose archive held only these addresses. */
  matcherOf(addresses: ArrayLike<number>): CaptureMatcher {
    return new CaptureMatcher(addresses, (address) => this.#urlOf(address));
  }

  /** A frame is among both the links and the assets of its page. So is a picture that links to itself. */
  #findRoles(): Uint8Array {
    const { addresses } = this.#crawl;
    const roles = new Uint8Array(addresses.count);
    const loadedBy = new Int32Array(addresses.count).fill(NONE);
    for (const page of this.#answered.pages.view()) {
      for (const asset of addresses.referenced(page)) loadedBy[asset] = page;
      const links = addresses.links(page);
      for (let at = 0; at < links.length; at++) {
        if (links[at] !== page) roles[links[at]] |= loadedBy[links[at]] === page ? FRAMED : LINKED;
      }
    }
    return roles;
  }

  #match(url: string, isFrame: boolean): ViewerMatch {
    const file = this.#answered.files.length > 0 ? this.#matcher("files").match(url) : NO_MATCH;
    return file.captures.length === 0 && isFrame ? this.#matcher("pages").match(url) : file;
  }

  #matcher(kind: "files" | "pages"): CaptureMatcher {
    return entryOf(this.#matchers, kind, () => this.matcherOf(this.#answered[kind].view()));
  }

  /** The body of a POST is in its address, as in `/api?__wb_method=POST&id=7`, but not in its record's URL. */
  #urlOf(address: number): string {
    const { addresses } = this.#crawl;
    const text = addresses.text(address);
    return text.includes("__wb_method=") ? `http://${text}` : addresses.url(address);
  }
}
