// Decides from its headers and first bytes whether a payload is a page, a stylesheet, other text or nothing to read.
/**
 * How a payload is read. `markup` is HTML that is no page, such as an error's, and `text` is searched for mentions.
 * A record's column holds the position in this list.
 */
export const CONTENT_KINDS = [undefined, "page", "markup", "stylesheet", "text"] as const;

export type ContentKind = NonNullable<(typeof CONTENT_KINDS)[number]>;

/** What is known of a response without its body. */
export interface ResponseHead {
  url: string;
  status: number;
  mime: string;
  /** It has `Content-Disposition: attachment`, so a browser saves it. */
  isDownload?: boolean;
}

const PAGE_TYPES = ["text/html", "application/xhtml+xml"];
const XML_TYPES = ["text/xml", "application/xml"];
/** The types for which a browser looks at the bytes, by the MIME Sniffing standard. */
const UNKNOWN_TYPES = ["", "unknown/unknown", "application/unknown", "*/*"];
const BINARY_TYPE =
  /^(?:image\/(?!svg)|video\/(?!.*(?:mpd|url))|audio\/(?!.*(?:url|pls))|font\/|application\/(?:pdf|zip)$)/;

/** A crawler's own records, such as its log, have these schemes. */
const CRAWLER_URL = /^(urn|metadata):/i;

/** The bytes that browsers look at. */
const OPENING_LENGTH = 1445;
/** The standard's list of what an HTML document opens with, and the tags that a page with no `<html>` starts with. */
const HTML_OPENING =
  /^(?:\xef\xbb\xbf)?\s*<(?:(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|meta|link|frameset)[\s>]|!--)/i;
const XHTML_ROOT = /<html[^>]*\sxmlns=["']http:\/\/www\.w3\.org\/1999\/xhtml/;
const SITEMAP_OR_FEED = /^[^<]{0,8}(?:<[?!][^>]*>\s*)*<(?:urlset|sitemapindex|rss|feed|rdf:RDF)[\s>]/;
const TEXT_TYPE = /^text\/(?!plain)|script|json|xml/;
const UTF_16 = /^(?:\xff\xfe|\xfe\xff)/;
/* eslint-disable no-control-regex -- These are the bytes in question. */
const BINARY_SIGNATURE =
  /^(?:\x89PNG|GIF8[79]a|\xff\xd8\xff|RIFF[^]{4}(?:WEBP|WAVE|AVI )|\0\0[\x01\x02]\0|%PDF-|PK\x03\x04|\xd0\xcf\x11\xe0|wOF[F2]|\0\x01\0\0|OTTO\0|OggS\0|ID3[\x02-\x04]|\x1a\x45\xdf\xa3|\0[^]{3}ftyp|\0asm|[CFZ]WS[\0-\x1f])/;
const BINARY_BYTE = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;
/* eslint-enable no-control-regex */
const JSON_OPENING = /^\s*(?:\[\s*)*(?:\{\s*["}]|(?<=\[\s*)(?:"|\]\s*$|-?\d+\s*[,.]))/;
const STYLESHEET_URL = /^[^?]*\.css(\?|$)/i;
const CODE_URL = /^[^?]*\.(?:css|m?js|json)(\?|$)/i;

/** False where the headers alone show that there is nothing to read, so that the body need not be decoded. */
export function mayHaveContent({ url, status, mime }: ResponseHead): boolean {
  const hasBody = (status >= 200 && status < 300) || status >= 400;
  return hasBody && url !== "" && !CRAWLER_URL.test(url) && (!BINARY_TYPE.test(mime) || STYLESHEET_URL.test(url));
}

/** What a browser would take a payload for. Without its decoded `body`, the headers decide. */
export function contentKind(head: ResponseHead, body?: Buffer): ContentKind | undefined {
  if (!mayHaveContent(head)) return undefined;
  const { url, status, mime, isDownload } = head;
  const opening = body?.toString("latin1", 0, OPENING_LENGTH) ?? "";
  if (BINARY_SIGNATURE.test(opening)) return undefined;
  if (isHtml(head, opening)) return status === 200 && !isDownload ? "page" : "markup";
  // Old servers send stylesheets as text/plain, and browsers in quirks mode take them.
  if (mime === "text/css" || STYLESHEET_URL.test(url)) return "stylesheet";
  // Sitemaps, feeds and robots.txt list URLs for other programs. No page loads those URLs, so they are no mentions.
  if (SITEMAP_OR_FEED.test(opening) || url.endsWith("/robots.txt")) return undefined;
  return opensAsText(mime, opening) ? "text" : undefined;
}

/** Whether a decoded body is text of any kind, a feed or a log included. */
export function isText(mime: string, body: Buffer): boolean {
  const opening = body.toString("latin1", 0, OPENING_LENGTH);
  return !BINARY_SIGNATURE.test(opening) && opensAsText(mime, opening);
}

function opensAsText(mime: string, opening: string): boolean {
  return TEXT_TYPE.test(mime) || UTF_16.test(opening) || !BINARY_BYTE.test(opening);
}

function isHtml({ url, mime }: ResponseHead, opening: string): boolean {
  if (UNKNOWN_TYPES.includes(mime)) return HTML_OPENING.test(opening);
  if (XML_TYPES.includes(mime)) return XHTML_ROOT.test(opening);
  if (!PAGE_TYPES.includes(mime)) return false;
  // PHP sends text/html by default, even where `/data.php` prints JSON or `/style.css` is generated.
  return !JSON_OPENING.test(opening) && !(CODE_URL.test(url) && /^(?:\xef\xbb\xbf)?\s*[^\s<\xef]/.test(opening));
}
