import { NameReader } from "./name-reader.js";
import { byteSet, type PageBytes } from "./page-bytes.js";
import { ReusedTag } from "./tag.js";

/** Is called with the pieces of a page. Text comes as positions, so that none is decoded unless somebody wants it. */
export interface TokenHandler {
  open(tag: ReusedTag): void;
  close(name: string): void;
  text(start: number, end: number): void;
  /** The content of a comment (named "!"), or of an element in which `<` starts no tag. */
  raw(name: string, start: number, end: number): void;
}

const BANG = 0x21;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const HYPHEN = 0x2d;
const SLASH = 0x2f;
const LESS = 0x3c;
const EQUALS = 0x3d;
const GREATER = 0x3e;
const QUESTION = 0x3f;

const SPACES = "\t\n\f\r ";
const NAME_ENDS = `${SPACES}/>`;
const IS_SPACE = byteSet(SPACES);
const ENDS_NAME = byteSet(NAME_ENDS);
const ENDS_BARE_VALUE = byteSet(`${SPACES}>`);
const tagNames = new NameReader(NAME_ENDS);
const attributeNames = new NameReader(`${NAME_ENDS}=`);

const RAW_ELEMENTS = new Set("script style title iframe noembed noframes textarea xmp plaintext".split(" "));

/**
 * Splits a page into tags, text and comments as the HTML standard's tokenizer does, in linear time. It leaps over text
 * and quoted values, where a general tokenizer steps through each character, and that is most of the time of a scan.
 * One departure: `<script/>` is empty, so that the rest of an XHTML page is not read as one long script.
 */
export function tokenize(page: PageBytes, handler: TokenHandler): void {
  const { bytes, length } = page;
  const tag = new ReusedTag(page);
  let textStart = 0;
  for (let at = 0; (at = page.find(LESS, at, length)) + 1 < length; at = Math.max(textStart, at + 1)) {
    const next = bytes[at + 1];
    if (!isLetter(next) && next !== SLASH && next !== BANG && next !== QUESTION) continue;
    if (at > textStart) handler.text(textStart, at);
    if (isLetter(next)) textStart = readOpeningTag(page, at + 1, tag, handler);
    else if (next === SLASH && isLetter(byteAt(page, at + 2))) textStart = readClosingTag(page, at + 2, tag, handler);
    else textStart = readComment(page, at, handler);
  }
  if (textStart < length) handler.text(textStart, length);
}

// Each of the next four reads one piece and returns where the text after it starts. A tag that the page ends in is dropped.

function readOpeningTag(page: PageBytes, start: number, tag: ReusedTag, handler: TokenHandler): number {
  const nameEnd = tagNames.read(page, start);
  tag.begin(tagNames.name);
  const end = byteAt(page, nameEnd) === GREATER ? nameEnd : readAttributes(page, nameEnd, tag);
  if (end === page.length) return end;
  tag.end = end;
  handler.open(tag);
  return tag.selfClosing || isCommonElement(tag.name) ? end + 1 : readRawContent(page, end + 1, tag.name, handler);
}

/** A closing tag may have attributes too, which mean nothing but can hide a `>`. */
function readClosingTag(page: PageBytes, start: number, tag: ReusedTag, handler: TokenHandler): number {
  let end = tagNames.read(page, start);
  if (byteAt(page, end) !== GREATER) {
    tag.begin(tagNames.name);
    end = readAttributes(page, end, tag);
  }
  if (end < page.length) handler.close(tagNames.name);
  return end + 1;
}

function readRawContent(page: PageBytes, start: number, name: string, handler: TokenHandler): number {
  if (!RAW_ELEMENTS.has(name)) return start;
  const end = name === "plaintext" ? page.length : rawEnd(page, start, name);
  if (end > start) handler.raw(name, start, end);
  return end;
}

/** A real comment, or whatever else is passed over up to the next `>`, such as a doctype. */
function readComment(page: PageBytes, start: number, handler: TokenHandler): number {
  const isReal = hasAt(page, start, "<!--") && !hasAt(page, start + 4, ">") && !hasAt(page, start + 4, "->");
  const end = isReal ? commentEnd(page, start + 4) : start;
  if (isReal) handler.raw("!", start + 4, end);
  return page.find(GREATER, end, page.length) + 1;
}

/** Fills in the tag, and returns the position of its `>`. */
function readAttributes(page: PageBytes, start: number, tag: ReusedTag): number {
  const { bytes, length } = page;
  for (let at = start; at < length; at++) {
    const byte = bytes[at];
    if (byte === GREATER) return at;
    tag.selfClosing = byte === SLASH;
    if (byte !== SLASH && IS_SPACE[byte] === 0) at = readAttribute(page, at, tag) - 1;
  }
  return length;
}

function readAttribute(page: PageBytes, start: number, tag: ReusedTag): number {
  const equalsAt = skipSpaces(page, attributeNames.read(page, start));
  if (byteAt(page, equalsAt) !== EQUALS) {
    tag.addAttribute(attributeNames.name, equalsAt, equalsAt);
    return equalsAt;
  }
  const value = skipSpaces(page, equalsAt + 1);
  const first = byteAt(page, value);
  const isQuoted = first === QUOTE || first === APOSTROPHE;
  const end = isQuoted ? page.find(first, value + 1, page.length) : bareValueEnd(page, value);
  tag.addAttribute(attributeNames.name, isQuoted ? value + 1 : value, end);
  return isQuoted ? end + 1 : end;
}

function bareValueEnd({ bytes, length }: PageBytes, start: number): number {
  let at = start;
  while (at < length && ENDS_BARE_VALUE[bytes[at]] === 0) at++;
  return at;
}

function skipSpaces({ bytes, length }: PageBytes, start: number): number {
  let at = start;
  while (at < length && IS_SPACE[bytes[at]] === 1) at++;
  return at;
}

function rawEnd(page: PageBytes, start: number, name: string): number {
  let at = page.find(LESS, start, page.length);
  while (at < page.length && !closesAt(page, at, name)) at = page.find(LESS, at + 1, page.length);
  return at;
}

function closesAt(page: PageBytes, start: number, name: string): boolean {
  if (byteAt(page, start + 1) !== SLASH) return false;
  for (let at = 0; at < name.length; at++) {
    if ((byteAt(page, start + 2 + at) | 0x20) !== name.charCodeAt(at)) return false;
  }
  return ENDS_NAME[byteAt(page, start + 2 + name.length)] === 1;
}

function commentEnd(page: PageBytes, start: number): number {
  let at = page.find(HYPHEN, start, page.length);
  while (at < page.length && !hasAt(page, at, "-->") && !hasAt(page, at, "--!>")) {
    at = page.find(HYPHEN, at + 1, page.length);
  }
  return at;
}

function hasAt(page: PageBytes, start: number, ascii: string): boolean {
  for (let at = 0; at < ascii.length; at++) if (byteAt(page, start + at) !== ascii.charCodeAt(at)) return false;
  return true;
}

/** Reading past the end would make V8 throw away its fast code for the caller. */
function byteAt({ bytes, length }: PageBytes, at: number): number {
  return at < length ? bytes[at] : 0;
}

function isLetter(byte: number): boolean {
  return (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;
}

/** Spares most tags the look-up in `RAW_ELEMENTS`: comparing is quicker than hashing. */
function isCommonElement(name: string): boolean {
  return name.length < 3 || name === "span" || name === "div" || name === "code";
}
