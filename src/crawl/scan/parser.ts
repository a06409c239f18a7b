import type { HttpMessage } from "../../archive/http.js";
import { createExtractor } from "../../features/extract.js";
import type { CustomGroup, Extraction, PageWarn } from "../../features/page.js";
import { headerReferences, stylesheetAssets, textMentions } from "../../features/references.js";
import type { ContentKind } from "../content.js";
import type { Document } from "./part-builder.js";

/** A response with its body decoded. */
export interface Payload {
  message: HttpMessage;
  body: Buffer;
}

export interface Parser {
  readonly groups: readonly string[];
  /** Reads a payload as if it had come from `url`. */
  parse(kind: ContentKind, url: string, payload: Payload, warn: PageWarn): Document;
}

export const NO_REFERENCES: Document = {
  title: null,
  links: [],
  assets: [],
  mentions: [],
  refresh: null,
  groups: new Map(),
};

export async function createParser(extraction: Extraction, custom?: ReadonlyMap<string, CustomGroup>): Promise<Parser> {
  const readPage = await createExtractor(extraction, custom);
  const readMarkup = await createExtractor({ groups: [] });
  const readBody: Parser["parse"] = (kind, url, { message: { charset }, body }, warn) => {
    if (kind === "page") return readPage(url, body, charset, warn);
    if (kind === "markup") return { ...readMarkup(url, body, charset, warn), links: [], refresh: null };
    if (kind === "stylesheet") return { ...NO_REFERENCES, assets: stylesheetAssets(url, body, charset) };
    const mentions = textMentions(body, charset);
    if (mentions.tally.overflowed) warn("too-many-tokens", "It mentions too many files, so the last were not seen.");
    return { ...NO_REFERENCES, mentions: mentions.list() };
  };
  return {
    groups: extraction.groups,
    parse: (kind, url, payload, warn) => withHeaders(readBody(kind, url, payload, warn), url, payload.message),
  };
}

function withHeaders(document: Document, url: string, message: HttpMessage): Document {
  if (!message.header("link") && !message.header("refresh")) return document;
  const { assets, mentions, refresh } = headerReferences(url, message.headers("link"), message.header("refresh"));
  return {
    ...document,
    links: refresh === null ? document.links : [refresh, ...document.links],
    assets: [...assets, ...document.assets],
    mentions: [...mentions, ...document.mentions],
    refresh: refresh ?? document.refresh,
  };
}
