import { entryOf, weaklyMemoised } from "../run/collections.js";
import { GrowingList } from "../run/packed-lists.js";
import { CaptureMatcher, type Match } from "../url/match.js";
import { ANSWER_TYPES, NONE, type Crawl } from "./crawl.js";

const NO_MATCH: Match = { captures: [], isLoose: false };

const [LINKED, FRAMED] = [1, 2];

export const lookupOf = weaklyMemoised((crawl: Crawl) => new Lookup(crawl));

/** Leads from what a page asks for to the captured addresses that a viewer would answer with. */
export class Lookup {
  readonly #crawl: Crawl;
  readonly #isAnswered: Uint8Array;
  readonly #answered = { files: new GrowingList(), pages: new GrowingList() };
  readonly #matchers = new Map<"files" | "pages", CaptureMatcher>();
  readonly #assets = new Map<number, Match>();
  /** By address: the file that it is another spelling of, NONE, or 0 until it is asked for. Ids are stored plus 1. */
  readonly #spellings: Int32Array;
  /** By address, the ways in which pages lead to it. */
  #ways: Uint8Array | undefined;

  constructor(crawl: Crawl) {
    const { addresses, records } = (this.#crawl = crawl);
    this.#isAnswered = new Uint8Array(addresses.count);
    this.#spellings = new Int32Array(addresses.count);
    for (let record = 0; record < records.count; record++) {
      const address = records.address(record);
      if (address === NONE || this.#isAnswered[address] || !records.counts(record)) continue;
      if (!ANSWER_TYPES.includes(records.type(record))) continue;
      this.#isAnswered[address] = 1;
      this.#answered[addresses.page(address) === NONE ? "files" : "pages"].push(address);
    }
  }

  /** A request that got no answer captured nothing. */
  isAnswered(address: number): boolean {
    return address !== NONE && this.#isAnswered[address] === 1;
  }

  /** Whether any page links to it, other than as its frame. */
  isLinked(address: number): boolean {
    return ((this.#ways ??= this.#findWays())[address] & LINKED) !== 0;
  }

  isFramed(address: number): boolean {
    return ((this.#ways ??= this.#findWays())[address] & FRAMED) !== 0;
  }

  /** Whether some capture of it has a status of 2xx. */
  succeeded(address: number): boolean {
    const { addresses, records } = this.#crawl;
    return addresses.records(address).some((record) => Math.floor(records.status(record) / 100) === 2);
  }

  /** Only a frame can be answered with a page of another address. */
  url(url: string, isFrame = false): Match {
    const address = this.#crawl.addresses.find(url);
    return this.isAnswered(address) ? { captures: [address], isLoose: false } : this.#match(url, isFrame);
  }

  asset(address: number): Match {
    if (this.isAnswered(address)) return { captures: [address], isLoose: false };
    return entryOf(this.#assets, address, () => this.#match(this.#urlOf(address), this.isFramed(address)));
  }

  /** The file that a link or a redirect means, perhaps in another spelling. Where there is none, the address itself. */
  target(address: number): number {
    if (this.isAnswered(address) || this.#answered.files.length === 0) return address;
    if (this.#spellings[address] === 0) {
      const { captures, isLoose } = this.#match(this.#urlOf(address), false);
      this.#spellings[address] = captures.length === 0 || isLoose ? NONE : captures[0] + 1;
    }
    return this.#spellings[address] === NONE ? address : this.#spellings[address] - 1;
  }

  redirects(address: number): Uint32Array {
    const targets = this.#crawl.addresses.redirects(address);
    return targets.length === 0 ? targets : targets.map((target) => this.target(target));
  }

  /** Where its redirects end. */
  landing(address: number): number {
    return this.target(this.#crawl.addresses.landing(address));
  }

  /** Matches URLs to some of the addresses alone, as a viewer would that has only those. */
  matcherOf(addresses: ArrayLike<number>): CaptureMatcher {
    return new CaptureMatcher(addresses, (address) => this.#urlOf(address));
  }

  /** A frame is among both the links and the assets of its page. So is a picture that links to itself. */
  #findWays(): Uint8Array {
    const { addresses } = this.#crawl;
    const ways = new Uint8Array(addresses.count);
    const loadedBy = new Int32Array(addresses.count).fill(NONE);
    for (const page of this.#answered.pages.view()) {
      for (const asset of addresses.referenced(page)) loadedBy[asset] = page;
      const links = addresses.links(page);
      for (let at = 0; at < links.length; at++) {
        if (links[at] !== page) ways[links[at]] |= loadedBy[links[at]] === page ? FRAMED : LINKED;
      }
    }
    return ways;
  }

  #match(url: string, isFrame: boolean): Match {
    const file = this.#answered.files.length > 0 ? this.#matcher("files").match(url) : NO_MATCH;
    return file.captures.length === 0 && isFrame ? this.#matcher("pages").match(url) : file;
  }

  #matcher(kind: "files" | "pages"): CaptureMatcher {
    return entryOf(this.#matchers, kind, () => this.matcherOf(this.#answered[kind].view()));
  }

  /** A record's own URL lacks the body of a POST, which its address has. */
  #urlOf(address: number): string {
    const { addresses } = this.#crawl;
    const text = addresses.text(address);
    return text.includes("__wb_method=") ? `http://${text}` : addresses.url(address);
  }
}
