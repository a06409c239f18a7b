// Reads a record once more, for what a takedown needs and the scan does not keep.
import { isUtf8 } from "node:buffer";
import { decodeBody, payloadOf } from "../archive/http.js";
import { readRecordsAt } from "../archive/read.js";
import type { ArchiveRecord } from "../archive/record.js";
import { isText } from "../crawl/content.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { readMarkup } from "../features/markup/read-markup.js";
import { bodyText, linkHeaderEntries } from "../features/references.js";
import { groupBy } from "../run/collections.js";

export interface Content {
  readonly mime: string;
  /** Decoded. Of a record that is too long to hold, only the start. */
  readonly body: Buffer;
  readonly length: number;
  /** In UTF-8. Undefined for a picture, a PDF and the like. */
  readonly text: Buffer | undefined;
  /** False if a part could not be held or decoded. */
  readonly isWhole: boolean;
  /** Its `Link` headers. */
  readonly links: readonly string[];
}

/** What a record's `<link>` tags and `Link` headers say of its variants, as absolute URLs. */
export interface Relations {
  /** The page that it is a variant of. */
  canonical?: string | undefined;
  /** Its own variants, such as its JSON or its AMP page. A translation is not one. */
  alternates: string[];
}

const ESCAPE = 0x1b;

const LINK_TAG = /<link\s[^<>]*?\b(?:canonical|alternate|amphtml)\b[^<>]*>/gi;

/** A record that is no HTTP message, such as a log or a warcinfo, has its block for a body. */
export function contentOf(record: ArchiveRecord): Content {
  const message = payloadOf(record);
  const unreadLength = record.blockLength - record.block.length;
  const faults: string[] = [];
  const body = message ? decodeBody(message, (code) => faults.push(code)) : record.block;
  const mime = message?.mime ?? "";
  return {
    mime,
    body,
    length: body.length + unreadLength,
    text: isText(mime, body) ? inUtf8(body, message?.charset) : undefined,
    isWhole: unreadLength === 0 && faults.length === 0,
    links: message?.headers("link") ?? [],
  };
}

/** Nearly all text is UTF-8 already. ISO-2022-JP and UTF-16 can pass for it, but have escapes or zero bytes. */
function inUtf8(body: Buffer, charset: string | undefined): Buffer {
  return isUtf8(body) && !body.includes(ESCAPE) && !body.includes(0) ? body : Buffer.from(bodyText(body, charset));
}

/** The content of each record, which for a revisit is its original's. One whose original is missing is passed over. */
export async function* contentsOf(
  { records, sources }: Crawl,
  among: Iterable<number>,
  signal: AbortSignal,
): AsyncGenerator<[record: number, content: Content]> {
  const byOriginal = groupBy(among, (record) =>
    records.type(record) === "revisit" ? records.original(record) : record,
  );
  const originals = [...byOriginal.keys()].filter((record) => record !== NONE).sort((a, b) => a - b);
  for (const [source, own] of groupBy(originals, (record) => records.source(record))) {
    let at = 0;
    for await (const read of readRecordsAt(
      sources[source],
      own.map((record) => records.place(record)),
    )) {
      signal.throwIfAborted();
      const content = contentOf(read);
      for (const record of byOriginal.get(own[at++]) ?? []) yield [record, content];
    }
  }
}

export function relationsOf(url: string, { mime, text, links }: Content): Relations {
  const relations: Relations = { alternates: [] };
  const isHtml = mime.includes("html");
  const add = (relation: string, reference: string, isToHtml: boolean, isTranslation: boolean): void => {
    const target = URL.parse(reference.trim(), url)?.href;
    if (target === undefined || isTranslation) return;
    const isAlternate = /\b(?:alternate|amphtml)\b/i.test(relation);
    // WordPress sends a page's JSON with a header that names the page as its alternate.
    if (/\bcanonical\b/i.test(relation) || (isAlternate && isToHtml && !isHtml)) relations.canonical ??= target;
    else if (isAlternate) relations.alternates.push(target);
  };
  for (const { relation, target, parameters } of linkHeaderEntries(links)) {
    add(relation, target, parameters.includes("text/html"), /hreflang/i.test(parameters));
  }
  const head =
    isHtml && text ? text.toString("utf8", 0, text.includes("</head") ? text.indexOf("</head") : undefined) : "";
  readMarkup(head.match(LINK_TAG)?.join("") ?? "", [
    {
      open: (tag) =>
        add(tag.attribute("rel") ?? "", tag.attribute("href") ?? "", false, tag.attribute("hreflang") !== undefined),
    },
  ]);
  return relations;
}
