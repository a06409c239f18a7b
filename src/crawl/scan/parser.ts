import type { HttpMessage } from "../../archive/http.js";
import { createExtractor } from "../../features/extract.js";
import type { CustomGroup, Extraction, PageWarn } from "../../features/page.js";
import { headerReferences, stylesheetAssets, textMentions } from "../../features/references.js";
import type { ContentKind } from "../content.js";
import type { ParsedPayload } from "../part/builder.js";

/** A response, and its body with transfer and content encodings undone. */
export interface DecodedPayload {
  message: HttpMessage;
  body: Buffer;
}

export interface Parser {
  readonly groups: readonly string[];
  /** Reads a payload as if it had come from `url`. */
  parse(kind: ContentKind, url: string, payload: DecodedPayload, warn: PageWarn): ParsedPayload;
}

export const EMPTY_PARSE: ParsedPayload = {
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
    // HTML that is no page, such as a 404's, still loads assets. Its links do not count.
    if (kind === "markup") return { ...readMarkup(url, body, charset, warn), links: [], refresh: null };
    if (kind === "stylesheet") return { ...EMPTY_PARSE, assets: stylesheetAssets(url, body, charset) };
    const mentions = textMentions(body, charset);
    if (mentions.counter.overflowed) warn("too-many-tokens", "It mentions too many files, so the last were not seen.");
    return { ...EMPTY_PARSE, mentions: mentions.list() };
  };
  return {
    groups: extraction.groups,
    parse: (kind, url, payload, warn) => withHeaders(readBody(kind, url, payload, warn), url, payload.message),
  };
}

/** Adds what the Link and Refresh headers name, such as `Link: </fonts/a.woff2>; rel=preload`. */
function withHeaders(parsed: ParsedPayload, url: string, message: HttpMessage): ParsedPayload {
  if (!message.header("link") && !message.header("refresh")) return parsed;
  const { assets, mentions, refresh } = headerReferences(url, message.headers("link"), message.header("refresh"));
  return {
    ...parsed,
    links: refresh === null ? parsed.links : [refresh, ...parsed.links],
    assets: [...assets, ...parsed.assets],
    mentions: [...mentions, ...parsed.mentions],
    refresh: refresh ?? parsed.refresh,
  };
}
