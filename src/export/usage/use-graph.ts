import { ANSWER_TYPES, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo } from "../../run/collections.js";
import { GrowingList, PackedLists } from "../../run/packed.js";
import { hostRootOf } from "../../url/address.js";
import { isCircumstantial, STRONGEST_FIRST, StrongestClaims, type Claim, type Evidence } from "./claims.js";
import { Inventory } from "./inventory.js";
import { MentionedFiles } from "./mentions.js";
import type { Timeline } from "./timeline.js";

/** Some files that one address uses, and how that is known. */
export interface Use {
  files: readonly number[] | Uint32Array;
  evidence: Evidence;
  /** The user may need them. Nothing shows that it does. */
  isGuess: boolean;
  /** Thousands of users can have the same files. Their uses then share a key, so that the files are followed once. */
  key: string | readonly number[];
}

/** The evidence of who uses what in a crawl, as it is gathered, and the files that it has tied to a page so far. */
export class UseGraph {
  readonly inventory: Inventory;
  readonly mentions: MentionedFiles;
  readonly unnamedUses = new UnnamedUses();
  /** A file or a frame has a claim once some page leads to it. */
  readonly claims: StrongestClaims;
  /** 1 for each file whose whole URL is in some page, stylesheet or other text that has been followed. */
  readonly isNamed: Uint8Array;
  /** By user, the files that it is known or likely to have fetched while the crawl ran. */
  readonly fetched = new PackedLists();

  constructor(readonly crawl: Crawl) {
    this.claims = new StrongestClaims(crawl.addresses.count);
    this.isNamed = new Uint8Array(crawl.addresses.count);
    this.inventory = new Inventory(crawl);
    this.mentions = new MentionedFiles(crawl, this.inventory);
  }

  addFetched(user: number, files: Use["files"], evidence: Evidence): void {
    this.unnamedUses.add(user, files, evidence);
    for (const file of files) this.fetched.add(user, file);
  }

  addTimeline(timeline: Timeline): void {
    this.unnamedUses.addRuns(timeline.runsByPage(), timeline.files, "time");
    for (const [file, users] of timeline.likeliestPages()) {
      for (const each of users) this.fetched.add(each, file);
      const [user] = users;
      // The nearest user can be a script that no page leads to, even the file itself. The file then still lacks a page.
      if (!this.inventory.isFile(user) || this.claims.has(user)) this.claimAndFollow(file, { evidence: "time", user });
    }
  }

  /** Ties a file to a user, and with it all that the file leads to. */
  claimAndFollow(file: number, claim: Claim): void {
    if (this.#addClaim(file, claim)) this.followFrom([file]);
  }

  /** Follows the evidence that is known so far from some addresses. */
  followFrom(starts: Iterable<number>): void {
    const { addresses } = this.crawl;
    const lookup = lookupOf(this.crawl);
    const queue = new GrowingList();
    for (const start of starts) queue.push(start);
    for (let at = 0; at < queue.length; at++) {
      const user = queue.at(at);
      const follow = (files: Iterable<number>, evidence: Evidence): void => {
        for (const file of files) if (this.#addClaim(file, { evidence, user })) queue.push(file);
      };
      const followNamed = (files: readonly number[], evidence: Evidence): void => {
        for (const file of files) this.isNamed[file] = 1;
        follow(files, evidence);
      };
      const noted = this.capturesOf(addresses.noted(user));
      for (const file of noted) this.fetched.add(user, file);
      follow(noted, "notes");
      followNamed([...this.capturesOf(addresses.referenced(user)), ...lookup.redirects(user)], "reference");
      followNamed(this.mentions.namedBy(user), "mention");
      followNamed(this.inventory.linkedFiles(user), "link");
      for (const { files, evidence } of this.unnamedUses.of(user)) if (evidence !== "time") follow(files, evidence);
    }
  }

  /** The captures of some assets, less loose matches such as `photo?id=7` for `photo?id=5`. */
  capturesOf(assets: Uint32Array): number[] {
    const lookup = lookupOf(this.crawl);
    const found: number[] = [];
    for (const asset of assets) {
      const { captures, isLoose } = lookup.asset(asset);
      if (!isLoose) found.push(...captures);
    }
    return found;
  }

  /** The answering records of some addresses, by the root of their host. */
  recordsByHost(among: Iterable<number>): Map<string, number[]> {
    const { addresses, records } = this.crawl;
    const byRoot = new Map<string, number[]>();
    for (const address of among) {
      const root = hostRootOf(addresses.text(address));
      for (const record of addresses.records(address)) {
        if (ANSWER_TYPES.includes(records.type(record))) addTo(byRoot, root, record);
      }
    }
    return byRoot;
  }

  /** Adds a claim. True if it is the first on a file. */
  #addClaim(file: number, claim: Claim): boolean {
    const isNew = !this.claims.has(file);
    this.claims.add(file, claim);
    return isNew && this.inventory.isFile(file);
  }
}

/** What each address uses without naming it. Nearly every page has a row, so the rows lie outside the heap. */
class UnnamedUses {
  readonly #rows = new PackedLists();
  readonly #files = new GrowingList();
  /** By row: its run of `#files`, and a position in `STRONGEST_FIRST`. */
  readonly #starts = new GrowingList();
  readonly #ends = new GrowingList();
  readonly #evidence = new GrowingList();

  add(user: number, files: Iterable<number>, evidence: Evidence): void {
    this.addRuns([[user, 0, Infinity]], files, evidence);
  }

  /** Each user has a run of the files. */
  addRuns(
    runs: Iterable<[user: number, start: number, end: number]>,
    files: Iterable<number>,
    evidence: Evidence,
  ): void {
    const first = this.#files.length;
    for (const file of files) this.#files.push(file);
    for (const [user, start, end] of runs) {
      this.#rows.add(user, this.#starts.push(first + start));
      this.#ends.push(Math.min(first + end, this.#files.length));
      this.#evidence.push(STRONGEST_FIRST.indexOf(evidence));
    }
  }

  of(user: number): Use[] {
    return this.#rows.get(user).map((row) => {
      const [start, end] = [this.#starts.at(row), this.#ends.at(row)];
      const evidence = STRONGEST_FIRST[this.#evidence.at(row)];
      const isGuess = isCircumstantial(evidence);
      return { files: this.#files.view(start, end), evidence, isGuess, key: `${start} ${end}` };
    });
  }
}
