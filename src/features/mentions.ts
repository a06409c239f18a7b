import { unescape as percentDecode } from "node:querystring";
import { decodeHTML } from "entities/decode";
import { MAX_URL_LENGTH } from "../url/address.js";
import { ByteCache } from "./byte-cache.js";
import { detach } from "./detach.js";
import { byteSet, type Span } from "./markup/source.js";
import { withoutFragment } from "./resolve.js";
import { Tally } from "./tally.js";

/** The endings that give a file's name away in the middle of other text. */
const EXTENSIONS =
  `css m?js json geojson wasm webmanifest xml csv tsv txt png jpe?g gif svg webp avif ico bmp woff2? [ot]tf
  eot mp[34d] m4[asv] m3u8? webm og[agv] wav flv swf mov vtt srt glb gltf pdf`.split(/\s+/);

/** The backslashes before a slash or a quote. They are most of a text's escapes, and need no function to undo. */
const NEEDLESS_ESCAPE = /\\+(?=[/"'])/g;
const ESCAPE = /\\+(?:u([\da-f]{4})|x([\da-f]{2})|[nrt])/gi;
const ENTITY = /&(?:amp|quot|apos|#\d{1,6}|#x[\da-f]{1,5});/gi;
/** A URL that is the value of a parameter. */
const ENCODED = /https?%3A%2F%2F[\w.%~-]+/gi;
/** The joint in `"data/" + "tides.json"`. */
const JOINT = /["']\s{0,8}\+\s{0,8}["']/g;

const ABSOLUTE = /(?:https?:|(?<![\w/]))\/\/[\w${][^\s"'`<>\\]+/gi;
/** A whole string, line or element's text, if it has a mark that paths have. */
const STRETCH = /(?<=^|["'`>\n])[^"'`<>\n./?]*[./?][^"'`<>\n]*(?=$|["'`<\n])/g;
const LONGEST_STRETCH = 2048;
const NAME_CHARACTER = String.raw`[\w./%~@\u0080-\uffff-]`;
/** It finds the ending first and then looks back for the name, since endings are far rarer than words. */
const FILE_NAME = new RegExp(
  String.raw`\.(?:${EXTENSIONS.join("|")})(?![\w(./-])(?<=(?<!${NAME_CHARACTER})(${NAME_CHARACTER}{1,300}\.\w+))`,
  "gi",
);
/** A URL up to its file's ending, whatever follows: `URL,URL`, `file=URL&auto=1`. It may hold what ends other URLs. */
const FILE_URL = new RegExp(
  String.raw`(?<![\w/])//[\w-]+\.(?:(?!//)[^\n"\x60<>\\|?{$]){1,300}?\.(?:${EXTENSIONS.join("|")})(?![\w./?-])`,
  "gi",
);
const KNOWN_ENDING = new RegExp(String.raw`\.(?:${EXTENSIONS.join("|")})$`, "i");

/** A path with its query. Code between two strings starts with punctuation, or has some that no path has. */
const PATH = /^(?:\.{0,2}\/|[\w%~@${\u0080-\uffff])[\w ./%~@+,!=(){}$\u0080-\uffff-]{0,300}(?=$|[?#])/;
const ANY_ENDING = /[^./]\.[a-z][a-z\d]{0,5}$/i;
/** A part that a script or a player fills in: `${name}`, `{z}`, `$Number$`. */
const PLACEHOLDER = /\$?\{[^}]{0,80}\}?|\$[\w%]{1,40}\$/;

const PATH_MARK = /[./?]/;
/** An entity may stand for one of the marks. */
const PATH_MARK_BYTES = byteSet("./?&");

/** What each text mentions. A template repeats its scripts and attributes on every page, and searching them is slow. */
const cache = new ByteCache<readonly string[]>(2 ** 22);
/** About what V8 takes for a string in a list, apart from its characters. */
const STRING_BYTES = 24;
const LONGEST_REMEMBERED = 256_000;

/**
 * What looks like a URL or a path in any text: a script, JSON, SVG, a playlist. No format is parsed, so most of these
 * name nothing. They are kept as written, since a script's paths start from a page that is not known here.
 */
export class Mentions {
  readonly tally = new Tally();

  /** Adds one that is known to be a URL or a path. */
  add(mention: string): void {
    const written = withoutFragment(mention);
    if (canName(written)) this.tally.add(written);
  }

  search(text: string): void {
    for (const mention of findAll(text)) this.add(mention);
  }

  /** Searches part of a page. */
  searchSpan(span: Span): void {
    if (!span.hasAny(PATH_MARK_BYTES)) return;
    const { source, start, end } = span;
    const found = cache.get(source, start, end, Number(span.isAttribute)) ?? findAndRemember(span);
    for (const mention of found) this.tally.addOnce(mention);
  }

  list(): string[] {
    return [...this.tally.counts.keys()];
  }
}

export function mentionsIn(text: string): Mentions {
  const mentions = new Mentions();
  mentions.search(text);
  return mentions;
}

function canName(mention: string): boolean {
  return mention.length > 1 && mention.length <= MAX_URL_LENGTH;
}

function findAndRemember(span: Span): readonly string[] {
  const found = [...new Set(findAll(span.text()).map(withoutFragment))].filter(canName).map(detach);
  const size = found.reduce((sum, mention) => sum + STRING_BYTES + mention.length, 0);
  const { source, start, end } = span;
  if (end - start <= LONGEST_REMEMBERED) cache.set(source, start, end, Number(span.isAttribute), found, size);
  return found;
}

function findAll(written: string): string[] {
  if (!PATH_MARK.test(written)) return [];
  const text = withoutBackslashEscapes(written).replace(ENTITY, decodeEntity).replace(JOINT, "");
  const distinct = (pattern: RegExp): Iterable<string> => new Set(text.match(pattern));
  const found: string[] = [];
  // Looking for one mark is far quicker than running a pattern that needs it.
  if (text.includes("%")) for (const url of distinct(ENCODED)) found.push(percentDecode(url));
  if (text.includes("//")) {
    for (const url of distinct(FILE_URL)) found.push(url);
    for (const url of distinct(ABSOLUTE)) found.push(...fixedParts(withoutClosingMarks(url)));
  }
  for (const stretch of distinct(STRETCH)) {
    if (stretch.length <= LONGEST_STRETCH && isPath(stretch.trim())) found.push(...fixedParts(stretch.trim()));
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

/** Undoes the escapes of JSON and scripts, at any depth: `\\\\u00e9` is `é` too. */
export function withoutBackslashEscapes(text: string): string {
  return text.includes("\\") ? text.replace(NEEDLESS_ESCAPE, "").replace(ESCAPE, unescape) : text;
}

function unescape(_: string, unit?: string, byte?: string): string {
  const hex = unit ?? byte;
  return hex === undefined ? "\n" : String.fromCharCode(parseInt(hex, 16));
}

/** The bracket of `url(…)` and the stop of a sentence are no part of a URL. */
function withoutClosingMarks(url: string): string {
  const closing = url.indexOf(")");
  const opening = url.indexOf("(");
  const inner = closing >= 0 && (opening < 0 || opening > closing) ? url.slice(0, closing) : url;
  return inner.replace(/[.,;:\]]{1,4}$/, "");
}

function isPath(stretch: string): boolean {
  const path = PATH.exec(stretch)?.[0];
  if (path === undefined || path.startsWith("//")) return false;
  if (path.includes(" ")) return KNOWN_ENDING.test(path);
  return path.includes("/") || ANY_ENDING.test(path) || /^\?\w+=/.test(stretch.slice(path.length));
}
