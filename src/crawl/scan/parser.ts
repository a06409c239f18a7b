import { crc32 } from "node:zlib";
import { decodeBody, type HttpMessage } from "../../archive/http.js";
import { createExtractor } from "../../features/extract.js";
import type { CustomGroup, Extraction, PageWarn } from "../../features/page.js";
import { stylesheetAssets } from "../../features/stylesheet.js";
import type { ContentKind } from "../content.js";
import type { Document } from "./part-builder.js";

export interface Parser {
  readonly groups: readonly string[];
  /** Reads a payload as if it had come from `url`. */
  parse(kind: ContentKind, url: string, message: HttpMessage, warn: PageWarn): Document;
}

export async function createParser(extraction: Extraction, custom?: ReadonlyMap<string, CustomGroup>): Promise<Parser> {
  const extract = await createExtractor(extraction, custom);
  return {
    groups: extraction.groups,
    parse(kind, url, message, warn) {
      const body = decodeBody(message, warn);
      if (kind === "stylesheet") return referencesOnly(stylesheetAssets(url, body, message.charset));
      return { ...extract(url, body, message.charset, warn), checksum: crc32(body) };
    },
  };
}

export function referencesOnly(assets: string[], links: string[] = []): Document {
  return { title: null, links, assets, refresh: null, groups: new Map(), checksum: crc32(assets.join()) };
}
