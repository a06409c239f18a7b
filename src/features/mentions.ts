import { unescape as percentDecode } from "node:querystring";
import { decodeHTML } from "entities/decode";
import { detach } from "../run/detach.js";
import { MAX_URL_LENGTH } from "../url/address.js";
import { TokenCounter } from "./lists.js";
import { ByteCache } from "./markup/byte-cache.js";
import { byteSet, type Span } from "./markup/page-bytes.js";
import { withoutFragment } from "./resolve.js";

/** The extensions by which a file's name is recognised in the middle of other text. */
const EXTENSIONS =
  `css m?js json geojson wasm webmanifest xml csv tsv txt png jpe?g gif svg webp avif ico bmp woff2? [ot]tf
  eot mp[34d] m4[asv] m3u8? webm og[agv] wav flv swf mov vtt srt glb gltf pdf`.split(/\s+/);

/** The backslashes before a slash or a quote. They are most of a text's escapes, and need no function to undo. */
const NEEDLESS_ESCAPE = /\\+(?=[/"'])/g;
const ESCAPE = /\\+(?:u([\da-f]{4})|x([\da-f]{2})|[nrt])/gi;
const ENTITY = /&(?:amp|quot|apos|#\d{1,6}|#x[\da-f]{1,5});/gi;
/** A URL that is the value of a parameter. */
const ENCODED_URL = /https?%3A%2F%2F[\w.%~-]+/gi;
/** The `" + "` in `"data/" + "tides.json"`. */
const CONCATENATION = /["']\s{0,8}\+\s{0,8}["']/g;

const ABSOLUTE_URL = /(?:https?:|(?<![\w/]))\/\/[\w${][^\s"'`<>\\]+/gi;
/** A whole string, line or element's text, if it has a `.`, `/` or `?`, as paths do. */
const DELIMITED_TEXT = /(?<=^|["'`>\n])[^"'`<>\n./?]*[./?][^"'`<>\n]*(?=$|["'`<\n])/g;
const LONGEST_DELIMITED_TEXT = 2048;
const NAME_CHARACTER = String.raw`[\w./%~@\u0080-\uffff-]`;
/** It finds the extension first and then looks back for the name, since extensions are far rarer than words. */
const FILE_NAME = new RegExp(
  String.raw`\.(?:${EXTENSIONS.join("|")})(?![\w(./-])(?<=(?<!${NAME_CHARACTER})(${NAME_CHARACTER}{1,300}\.\w+))`,
  "gi",
);
/**
 * A URL up to its file's extension, whatever follows: `URL,URL`, `file=URL&auto=1`. Unlike `ABSOLUTE_URL`, it may hold
 * spaces and apostrophes.
 */
const FILE_URL = new RegExp(
  String.raw`(?<![\w/])//[\w-]+\.(?:(?!//)[^\n"\x60<>\\|?{$]){1,300}?\.(?:${EXTENSIONS.join("|")})(?![\w./?-])`,
  "gi",
);
const KNOWN_EXTENSION = new RegExp(String.raw`\.(?:${EXTENSIONS.join("|")})$`, "i");

/**
 * A path, up to its query. It rules out the code between two strings, such as `, x.y(`, which starts with punctuation,
 * or has some that no path has. A path of over 300 characters is not seen, unless it is a whole URL.
 */
const PATH = /^(?:\.{0,2}\/|[\w%~@${\u0080-\uffff])[\w ./%~@+,!=(){}$\u0080-\uffff-]{0,300}(?=$|[?#])/;
const ANY_EXTENSION = /[^./]\.[a-z][a-z\d]{0,5}$/i;
/** A part that a script or a player fills in: `${name}`, `{z}`, `$Number$`. */
const PLACEHOLDER = /\$?\{[^}]{0,80}\}?|\$[\w%]{1,40}\$/;

const PATH_PUNCTUATION = /[./?]/;
/** An entity such as `&#47;` may stand for one of those. */
const PATH_PUNCTUATION_BYTES = byteSet("./?&");

/** What each text mentions. A template repeats its scripts and attributes on every page, and searching them is slow. */
const cache = new ByteCache<readonly string[]>(2 ** 22);
/** About what V8 takes for a string in a list, apart from its characters. */
const STRING_BYTES = 24;
const LONGEST_CACHED = 256_000;

/**
 * What looks like a URL or a path in any text: a script, JSON, SVG, a playlist. No format is parsed, so most of these
 * name nothing. They are kept as written, since a script's paths start from a page that is not known here.
 */
export class Mentions {
  readonly counter = new TokenCounter();

  /** Adds one that is known to be a URL or a path. */
  add(mention: string): void {
    const written = withoutFragment(mention);
    if (hasUsableLength(written)) this.counter.add(written);
  }

  search(text: string): void {
    for (const mention of findAll(text)) this.add(mention);
  }

  /** Searches part of a page. */
  searchSpan(span: Span): void {
    if (!span.hasAny(PATH_PUNCTUATION_BYTES)) return;
    const { page, start, end } = span;
    const found = cache.get(page, start, end, Number(span.isAttribute)) ?? findAndCache(span);
    for (const mention of found) this.counter.addOnce(mention);
  }

  list(): string[] {
    return [...this.counter.counts.keys()];
  }
}

export function mentionsIn(text: string): Mentions {
  const mentions = new Mentions();
  mentions.search(text);
  return mentions;
}

/** Undoes the escapes of JSON and scripts, at any depth: `\\\\u00e9` is `é` too. */
export function withoutBackslashEscapes(text: string): string {
  return text.includes("\\") ? text.replace(NEEDLESS_ESCAPE, "").replace(ESCAPE, decodeEscape) : text;
}

function hasUsableLength(mention: string): boolean {
  return mention.length > 1 && mention.length <= MAX_URL_LENGTH;
}

function findAndCache(span: Span): readonly string[] {
  const found = [...new Set(findAll(span.text()).map(withoutFragment))].filter(hasUsableLength).map(detach);
  const size = found.reduce((sum, mention) => sum + STRING_BYTES + mention.length, 0);
  const { page, start, end } = span;
  if (end - start <= LONGEST_CACHED) cache.set(page, start, end, Number(span.isAttribute), found, size);
  return found;
}

function findAll(written: string): string[] {
  if (!PATH_PUNCTUATION.test(written)) return [];
  const text = withoutBackslashEscapes(written).replace(ENTITY, decodeEntity).replace(CONCATENATION, "");
  const distinct = (pattern: RegExp): Iterable<string> => new Set(text.match(pattern));
  const found: string[] = [];
  // Looking for a character is far quicker than running a pattern that needs it.
  if (text.includes("%")) for (const url of distinct(ENCODED_URL)) found.push(percentDecode(url));
  if (text.includes("//")) {
    for (const url of distinct(FILE_URL)) found.push(url);
    for (const url of distinct(ABSOLUTE_URL)) found.push(...fixedParts(withoutClosingPunctuation(url)));
  }
  for (const candidate of distinct(DELIMITED_TEXT)) {
    if (candidate.length <= LONGEST_DELIMITED_TEXT && isPath(candidate.trim()))
      found.push(...fixedParts(candidate.trim()));
  }
  for (let name = FILE_NAME.exec(text); name !== null; name = FILE_NAME.exec(text)) {
    if (!name[1].startsWith("//")) found.push(name[1]);
  }
  return found;
}

function decodeEntity(entity: string): string {
  return entity === "&amp;" ? "&" : decodeHTML(entity);
}

/** Of `tiles/{z}/{x}.png` the folder is known, and of `${base}/api/staff` the end. */
function fixedParts(template: string): string[] {
  if (!template.includes("{") && !template.includes("$")) return [template];
  const [start, ...rest] = template.split(PLACEHOLDER);
  const end = rest.at(-1);
  const ends = end?.startsWith("/") ? [end] : [];
  if (end === undefined || start.includes("?")) return [start, ...ends];
  // Map tiles come from `{s}.tiles.example`, where `s` is one of several hosts.
  if (start.endsWith("//")) return [/^\.[\w.-]+\//.exec(rest[0])?.[0].replace(".", "//") ?? "", ...ends];
  return [start.slice(0, start.lastIndexOf("/") + 1), ...ends];
}

function decodeEscape(_: string, unit?: string, byte?: string): string {
  const hex = unit ?? byte;
  return hex === undefined ? "\n" : String.fromCharCode(parseInt(hex, 16));
}

/** The bracket of `url(…)` and the full stop of a sentence are no part of a URL. */
function withoutClosingPunctuation(url: string): string {
  const closing = url.indexOf(")");
  const opening = url.indexOf("(");
  const inner = closing >= 0 && (opening < 0 || opening > closing) ? url.slice(0, closing) : url;
  return inner.replace(/[.,;:\]]{1,4}$/, "");
}

function isPath(candidate: string): boolean {
  const path = PATH.exec(candidate)?.[0];
  if (path === undefined || path.startsWith("//")) return false;
  if (path.includes(" ")) return KNOWN_EXTENSION.test(path);
  return path.includes("/") || ANY_EXTENSION.test(path) || /^\?\w+=/.test(candidate.slice(path.length));
}
