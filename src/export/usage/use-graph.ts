import { ANSWER_TYPES, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo } from "../../run/collections.js";
import { GrowingList, PackedLists } from "../../run/packed-lists.js";
import { rootOf } from "../../url/folders.js";
import { Claims, STRONGEST_FIRST, type Claim, type Evidence } from "./claims.js";
import { Layout } from "./inventory.js";
import { MentionedFiles } from "./mentions.js";
import type { Timeline } from "./timeline.js";

/** Some files that one address uses, and how that is known. */
export interface Use {
  files: readonly number[] | Uint32Array;
  evidence: Evidence;
  /** The user may need them. Nothing shows that it does. */
  isGuess: boolean;
  /** Thousands of users can have the same files. Their uses then have one key, a name or the list itself, for a Set to take once. */
  key: string | readonly number[];
}

/** What each address uses without naming it. There is a row for nearly every page, so they lie outside the heap. */
export class UnnamedUses {
  readonly #rows = new PackedLists();
  readonly #files = new GrowingList();
  /** By row: its run of `#files`, and a place in `STRONGEST_FIRST`. */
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
      const [start, end, evidence] = [
        this.#starts.at(row),
        this.#ends.at(row),
        STRONGEST_FIRST[this.#evidence.at(row)],
      ];
      const isGuess = evidence === "time" || evidence === "place";
      return { files: this.#files.view(start, end), evidence, isGuess, key: `${start} ${end}` };
    });
  }
}

/** The evidence of who uses what in a crawl, as it is gathered, and the files that it has tied to a page so far. */
export class UseGraph {
  readonly layout: Layout;
  readonly mentions: MentionedFiles;
  readonly unnamedUses = new UnnamedUses();
  /** A file or a frame has one once some page leads to it. */
  readonly claims: Claims;
  /** 1 for each of those whose whole URL is in some page, stylesheet or other text. */
  readonly isNamed: Uint8Array;
  /** By user, the files that it is known or likely to have fetched while the crawl ran. */
  readonly fetched = new PackedLists();

  constructor(readonly crawl: Crawl) {
    this.claims = new Claims(crawl.addresses.count);
    this.isNamed = new Uint8Array(crawl.addresses.count);
    this.layout = new Layout(crawl);
    this.mentions = new MentionedFiles(crawl, this.layout);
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
      // A script can be its own nearest neighbour, and is then still in want of a page.
      if (!this.layout.isFile(user) || this.claims.has(user)) this.settle(file, { evidence: "time", user });
    }
  }

  /** Ties a file to a user, and with it all that the file leads to. */
  settle(file: number, claim: Claim): void {
    if (this.#reach(file, claim)) this.spread([file]);
  }

  /** Follows the evidence that is known so far from some addresses. */
  spread(starts: Iterable<number>): void {
    const { addresses } = this.crawl;
    const lookup = lookupOf(this.crawl);
    const queue = new GrowingList();
    for (const start of starts) queue.push(start);
    for (let at = 0; at < queue.length; at++) {
      const user = queue.at(at);
      const follow = (files: Iterable<number>, evidence: Evidence): void => {
        for (const file of files) if (this.#reach(file, { evidence, user })) queue.push(file);
      };
      const name = (files: readonly number[], evidence: Evidence): void => {
        for (const file of files) this.isNamed[file] = 1;
        follow(files, evidence);
      };
      const noted = this.capturesOf(addresses.noted(user));
      for (const file of noted) this.fetched.add(user, file);
      follow(noted, "notes");
      name([...this.capturesOf(addresses.referenced(user)), ...lookup.redirects(user)], "reference");
      name(this.mentions.namedBy(user), "mention");
      name(this.layout.linkedFiles(user), "link");
      for (const { files, evidence } of this.unnamedUses.of(user)) if (evidence !== "time") follow(files, evidence);
    }
  }

  /** The captures of some assets, less those that a viewer would only show for want of better. */
  capturesOf(assets: Uint32Array): number[] {
    const lookup = lookupOf(this.crawl);
    const found: number[] = [];
    for (const asset of assets) {
      const { captures, isLoose } = lookup.asset(asset);
      if (!isLoose) found.push(...captures);
    }
    return found;
  }

  /** Whether it is a page, a stylesheet or some other text, and so can make a browser fetch more. */
  isText(address: number): boolean {
    const { addresses, records } = this.crawl;
    return addresses.records(address).some((record) => records.kind(record) && records.status(record) < 300);
  }

  /** The answering records of some addresses, by the root of their host. */
  capturesByRoot(among: Iterable<number>): Map<string, number[]> {
    const { addresses, records } = this.crawl;
    const byRoot = new Map<string, number[]>();
    for (const address of among) {
      const root = rootOf(addresses.text(address));
      for (const record of addresses.records(address)) {
        if (ANSWER_TYPES.includes(records.type(record))) addTo(byRoot, root, record);
      }
    }
    return byRoot;
  }

  /** True if it is a file that was not reached before. */
  #reach(file: number, claim: Claim): boolean {
    const isNew = !this.claims.has(file);
    this.claims.add(file, claim);
    return isNew && this.layout.isFile(file);
  }
}

/** A playlist counts too, since it can name its segments by a pattern. */
export function isScript({ addresses, records }: Crawl, address: number): boolean {
  return addresses.records(address).some((record) => /script|mpegurl|dash/.test(records.mime(record)));
}
