// What is referred to outside HTML: in a stylesheet, in any other text, and in HTTP headers.
import { isAscii } from "node:buffer";
import { addRelated } from "./assets.js";
import { decodeText } from "./decode.js";
import { UrlList } from "./lists.js";
import { Mentions, mentionsIn } from "./mentions.js";
import { Resolver } from "./resolve.js";
import { cssReferences, refreshReference } from "./url-syntaxes.js";

const CHARSET_RULE = /^@charset "([\w-]+)";/;
/** One entry of a `Link` header, by RFC 8288: its target, then its parameters. */
const LINK_VALUE = /<([^<>]*)>([^<]*)/g;
const RELATION = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]*))/i;

/** What a stylesheet loads, each once: the stylesheets that it imports, its fonts and its images. */
export function stylesheetAssets(url: string, body: Buffer, charset: string | undefined): string[] {
  const declared = charset ?? CHARSET_RULE.exec(body.toString("latin1", 0, 64))?.[1];
  const assets = new UrlList(new Resolver(url));
  assets.addAll(cssReferences(bodyText(body, declared)));
  return assets.urls();
}

/** What a script, a playlist or any other text mentions. */
export function textMentions(body: Buffer, charset: string | undefined): Mentions {
  return mentionsIn(isAscii(body) ? body.toString() : bodyText(body, charset ?? "utf-8"));
}

/** What a response's `Link` and `Refresh` headers name. */
export function headerReferences(
  url: string,
  links: readonly string[],
  refresh: string | undefined,
): { assets: string[]; mentions: string[]; refresh: string | null } {
  const resolver = new Resolver(url);
  const found = { assets: new UrlList(resolver), mentions: new Mentions() };
  for (const { relation, target } of linkHeaderEntries(links)) addRelated(found, relation, target);
  return {
    assets: found.assets.urls(),
    mentions: found.mentions.list(),
    refresh: new UrlList(resolver).add(refreshReference(refresh ?? "")),
  };
}

/** The entries of some `Link` headers. */
export function linkHeaderEntries(
  headers: readonly string[],
): { target: string; relation: string; parameters: string }[] {
  return Array.from(headers.join().matchAll(LINK_VALUE), ([, target, parameters]) => ({
    target,
    relation: RELATION.exec(parameters)?.slice(1).join("") ?? "",
    parameters,
  }));
}

/** A body as text. A bad charset is not worth a warning here, since the URLs in it are found all the same. */
export function bodyText(body: Buffer, charset: string | undefined): string {
  return decodeText(body, charset, () => undefined).text;
}
