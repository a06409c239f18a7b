import { cssReferences } from "./css.js";
import { decodeText } from "./decode.js";
import { Resolver } from "./resolve.js";
import { UrlList } from "./url-list.js";

const CHARSET_RULE = /^@charset "([\w-]+)";/;

/** What a stylesheet loads, each once: the stylesheets that it imports, its fonts and its images. */
export function stylesheetAssets(url: string, body: Buffer, charset: string | undefined): string[] {
  const declared = charset ?? CHARSET_RULE.exec(body.toString("latin1", 0, 64))?.[1];
  const assets = new UrlList(new Resolver(url));
  // A bad charset is not worth a warning here: no word is read, and the references are found all the same.
  assets.addAll(cssReferences(decodeText(body, declared, () => undefined)));
  return assets.urls();
}
