import { decodeBody, payloadOf } from "../../archive/http.js";
import type { ArchiveRecord } from "../../archive/record.js";
import { Seeker } from "../../archive/seeker.js";
import { ANSWER_TYPES, NONE, type Crawl } from "../../crawl/crawl.js";
import { entryOf } from "../../run/collections.js";

export interface ReplayResponse {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** The headers that make a browser fetch more, or that it needs to read the body. A CSP would hide requests. */
const PASSED_HEADERS = ["content-type", "content-range", "location", "link", "refresh"];

const MAX_OPEN_SOURCES = 32;

/** Reads a crawl's response for an address. Await each call before the next, and `close` at the end. */
export class CrawlResponses {
  readonly #seekers = new Map<number, Seeker>();

  constructor(private readonly crawl: Crawl) {}

  /** Undefined where the crawl has nothing to show, as for a revisit with no original. */
  async of(address: number): Promise<ReplayResponse | undefined> {
    const { records } = this.crawl;
    const record = this.#bestRecordAt(address);
    const original = records.type(record) === "revisit" ? records.original(record) : record;
    const own = payloadOf(await this.#read(record));
    const payload = original === record ? own : original === NONE ? null : payloadOf(await this.#read(original));
    const message = own && own.status !== 304 ? own : payload;
    if (!message || (!payload && !message.header("location"))) return undefined;
    const headers = PASSED_HEADERS.flatMap((name) => {
      const value = name === "link" ? message.headers(name).join() : message.headers(name).at(-1);
      return value ? [[name, value] as const] : [];
    });
    const body = payload ? decodeBody(payload) : Buffer.alloc(0);
    return { status: message.status, headers: Object.fromEntries(headers), body };
  }

  async close(): Promise<void> {
    for (const seeker of this.#seekers.values()) await seeker.close();
    this.#seekers.clear();
  }

  /** A whole success before anything else, a redirect before an error, and then the latest. */
  #bestRecordAt(address: number): number {
    const { addresses, pages, records } = this.crawl;
    if (addresses.page(address) !== NONE) return pages.capture(addresses.page(address));
    const rank = (record: number): number =>
      records.status(record) === 200 ? Number(records.isEmpty(record)) : Math.floor(records.status(record) / 100) || 9;
    return addresses
      .records(address)
      .filter((record) => ANSWER_TYPES.includes(records.type(record)))
      .sort((a, b) => rank(a) - rank(b) || records.date(b) - records.date(a))[0];
  }

  async #read(record: number): Promise<ArchiveRecord> {
    const { sources, records } = this.crawl;
    const source = records.source(record);
    if (!this.#seekers.has(source) && this.#seekers.size === MAX_OPEN_SOURCES) await this.close();
    return entryOf(this.#seekers, source, () => new Seeker(sources[source])).recordAt(records.place(record));
  }
}
