import { createHash } from "node:crypto";
import { getSurt, postToGetUrl } from "warcio/utils";
import { payloadOf, type HttpMessage } from "../../archive/http.js";
import { convertedUrl } from "../../archive/new-header.js";
import { field, type ArchiveRecord } from "../../archive/record.js";
import type { Copied } from "../../archive/warc-writer.js";
import type { Records } from "../../crawl/crawl.js";
import { MAX_REQUEST_BODY_BYTES, MAX_REQUEST_KEY_LENGTH } from "../limits.js";

interface Entry {
  date: Date;
  digest: string | undefined;
  offset: number;
  length: number;
}

/** A request other than GET, and the URL under which a viewer looks its response up. */
interface Submission {
  lookupUrl: string;
  method: string;
  requestBody: string | undefined;
}

const INDEXED_TYPES = new Set(["response", "resource", "revisit"]);

/** warcio puts a form's boundary into a pattern, so only a plain one is passed on. */
const UNSAFE_BOUNDARY = /boundary=(?![\w-]*$)[^]*/;

/** The index of one WARC, gathered while that is written. */
export class CaptureIndex {
  readonly #entries = new Map<number, Entry>();
  readonly #submissions = new Map<number, Submission>();

  constructor(
    private readonly records: Records,
    private readonly filename: string,
  ) {}

  async add(record: number, copied: Copied): Promise<void> {
    const type = this.records.type(record);
    if (type === "request") {
      const submission = submissionOf(await copied.record());
      if (submission) this.#submissions.set(record, submission);
    } else if (INDEXED_TYPES.has(type) && this.records.url(record) !== "") {
      const written = await copied.record();
      const { offset, length } = copied;
      this.#entries.set(record, { date: dateOf(written), digest: digestOf(written), offset, length });
    }
  }

  dateOf(record: number): Date | undefined {
    return this.#entries.get(record)?.date;
  }

  /** In the order of their bytes, which a binary search relies on. */
  lines(): Buffer[] {
    const lines = Array.from(this.#entries, ([record, entry]) => Buffer.from(this.#lineOf(record, entry)));
    return lines.sort((a, b) => a.compare(b));
  }

  #lineOf(record: number, { date, ...entry }: Entry): string {
    const { records, filename } = this;
    const url = records.url(record);
    const { lookupUrl = url, ...request } = this.#submissionFor(record) ?? {};
    const mime = records.type(record) === "revisit" ? "warc/revisit" : records.mime(record);
    const fields = { url, mime, status: records.status(record) || 200, ...entry, filename, ...request };
    const timestamp = date.toISOString().replace(/\D/g, "").slice(0, 14);
    return `${convertedUrl(getSurt(lookupUrl))} ${timestamp} ${JSON.stringify(fields)}\n`;
  }

  #submissionFor(response: number): Submission | undefined {
    if (this.#submissions.size === 0) return undefined;
    const request = this.records.capture(response).find((member) => this.#submissions.has(member));
    return request === undefined ? undefined : this.#submissions.get(request);
  }
}

function submissionOf(record: ArchiveRecord): Submission | undefined {
  const message = payloadOf(record);
  const method = message?.firstLine.split(" ", 1)[0];
  if (!message || !method || method === "GET") return undefined;
  const request: Parameters<typeof postToGetUrl>[0] = {
    url: record.url,
    method,
    headers: new Map([["content-type", contentTypeOf(message)]]),
    postData: message.body.subarray(0, MAX_REQUEST_BODY_BYTES),
  };
  postToGetUrl(request, MAX_REQUEST_KEY_LENGTH);
  return { lookupUrl: request.url, method, requestBody: request.requestBody as string | undefined };
}

function contentTypeOf(message: HttpMessage): string {
  return (message.header("content-type") ?? "").replace(UNSAFE_BOUNDARY, "");
}

/** The reader has warned of a date that is none. Such a capture sorts first. */
function dateOf(record: ArchiveRecord): Date {
  const date = new Date(field(record, "warc-date") ?? "");
  return date.getUTCFullYear() >= 0 && date.getUTCFullYear() <= 9999 ? date : new Date(0);
}

function digestOf(record: ArchiveRecord): string | undefined {
  const stated = field(record, "warc-payload-digest");
  if (stated !== undefined || record.type === "revisit" || record.block.length < record.blockLength) return stated;
  const payload = payloadOf(record)?.body ?? record.block;
  return `sha256:${createHash("sha256").update(payload).digest("hex")}`;
}
