import { ANSWER_TYPES, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo } from "../../run/collections.js";
import { rootOf } from "../../url/folders.js";
import { Claims, type Claim, type Evidence } from "./claims.js";
import { Layout } from "./layout.js";
import { MentionedFiles } from "./mentions.js";
import type { Timeline } from "./timeline.js";

/** Some files that one address uses, and how that is known. Users with the same files may share one `files`. */
export interface Use {
  files: readonly number[] | Uint32Array;
  evidence: Evidence;
  /** The user may need them. Nothing shows that it does. */
  isGuess?: boolean;
}

/** The evidence of who uses what in a crawl, as it is gathered, and the files that it has tied to a page so far. */
export class UseGraph {
  readonly layout: Layout;
  readonly mentions: MentionedFiles;
  /** What each address uses without naming it. */
  readonly unnamedUses = new Map<number, Use[]>();
  /** A file or a frame has one once some page leads to it. */
  readonly claims: Claims;
  /** 1 for each of those whose whole URL is in some page, stylesheet or other text. */
  readonly isNamed: Uint8Array;
  /** By user, the files that it is known or likely to have fetched while the crawl ran. */
  readonly fetched = new Map<number, number[]>();

  constructor(readonly crawl: Crawl) {
    this.claims = new Claims(crawl.addresses.count);
    this.isNamed = new Uint8Array(crawl.addresses.count);
    this.layout = new Layout(crawl);
    this.mentions = new MentionedFiles(crawl, this.layout);
  }

  addFetched(user: number, use: Use): void {
    addTo(this.unnamedUses, user, use);
    for (const file of use.files) addTo(this.fetched, user, file);
  }

  addTimeline(timeline: Timeline): void {
    for (const [page, files] of timeline.filesByPage())
      addTo(this.unnamedUses, page, { files, evidence: "time", isGuess: true });
    for (const [file, users] of timeline.likeliestPages()) {
      for (const each of users) addTo(this.fetched, each, file);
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
  spread(starts: readonly number[]): void {
    const { addresses } = this.crawl;
    const lookup = lookupOf(this.crawl);
    const queue = [...starts];
    for (const user of queue) {
      const follow = (files: Iterable<number>, evidence: Evidence): void => {
        for (const file of files) if (this.#reach(file, { evidence, user })) queue.push(file);
      };
      const name = (files: readonly number[], evidence: Evidence): void => {
        for (const file of files) this.isNamed[file] = 1;
        follow(files, evidence);
      };
      const noted = this.capturesOf(addresses.noted(user));
      for (const file of noted) addTo(this.fetched, user, file);
      follow(noted, "notes");
      name([...this.capturesOf(addresses.referenced(user)), ...lookup.redirects(user)], "reference");
      name(this.mentions.namedBy(user), "mention");
      name(this.layout.linkedFiles(user), "link");
      for (const { files, evidence } of this.unnamedUses.get(user) ?? [])
        if (evidence !== "time") follow(files, evidence);
    }
  }

  /** The captures of some assets, less those that a viewer would only show for want of better. */
  capturesOf(assets: Uint32Array): number[] {
    if (assets.length === 0) return [];
    const lookup = lookupOf(this.crawl);
    return Array.from(assets, (asset) => lookup.asset(asset)).flatMap(({ captures, isLoose }) =>
      isLoose ? [] : captures,
    );
  }

  /** Whether it is a page, a stylesheet or some other text, and so can make a browser fetch more. */
  isText(address: number): boolean {
    const { addresses, records } = this.crawl;
    return addresses.records(address).some((record) => records.kind(record) && records.status(record) < 300);
  }

  /** A playlist counts too, since it can name its segments by a pattern. */
  isScript(address: number): boolean {
    const { addresses, records } = this.crawl;
    return addresses.records(address).some((record) => /script|mpegurl|dash/.test(records.mime(record)));
  }

  /** The answering records of some addresses, by the root of their host. */
  capturesByRoot(among: readonly number[]): Map<string, number[]> {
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
