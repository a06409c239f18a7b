import { NameReader } from "./names.js";
import { byteSet, type Source } from "./source.js";
import { OpenTag } from "./tag.js";

/** Hears the pieces of a page. Text comes as positions, so that none is decoded unless somebody wants it. */
export interface Tokens {
  open(tag: OpenTag): void;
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
export function scanMarkup(source: Source, tokens: Tokens): void {
  const { bytes, length } = source;
  const tag = new OpenTag(source);
  let textStart = 0;
  for (let at = 0; (at = source.find(LESS, at, length)) + 1 < length; at = Math.max(textStart, at + 1)) {
    const next = bytes[at + 1];
    if (!isLetter(next) && next !== SLASH && next !== BANG && next !== QUESTION) continue;
    if (at > textStart) tokens.text(textStart, at);
    if (isLetter(next)) textStart = openingTag(source, at + 1, tag, tokens);
    else if (next === SLASH && isLetter(byteAt(source, at + 2))) textStart = closingTag(source, at + 2, tag, tokens);
    else textStart = comment(source, at, tokens);
  }
  if (textStart < length) tokens.text(textStart, length);
}

// Each of the next four reads one piece and returns where the text after it starts. A tag that the page ends in is dropped.

function openingTag(source: Source, start: number, tag: OpenTag, tokens: Tokens): number {
  const nameEnd = tagNames.read(source, start);
  tag.begin(tagNames.name);
  const end = byteAt(source, nameEnd) === GREATER ? nameEnd : readAttributes(source, nameEnd, tag);
  if (end === source.length) return end;
  tag.end = end;
  tokens.open(tag);
  return tag.selfClosing || isCommon(tag.name) ? end + 1 : rawContent(source, end + 1, tag.name, tokens);
}

/** It may have attributes too, which mean nothing but can hide a `>`. */
function closingTag(source: Source, start: number, tag: OpenTag, tokens: Tokens): number {
  let end = tagNames.read(source, start);
  if (byteAt(source, end) !== GREATER) {
    tag.begin(tagNames.name);
    end = readAttributes(source, end, tag);
  }
  if (end < source.length) tokens.close(tagNames.name);
  return end + 1;
}

function rawContent(source: Source, start: number, name: string, tokens: Tokens): number {
  if (!RAW_ELEMENTS.has(name)) return start;
  const end = name === "plaintext" ? source.length : rawEnd(source, start, name);
  if (end > start) tokens.raw(name, start, end);
  return end;
}

/** A real comment, or whatever else is passed over up to the next `>`, such as a doctype. */
function comment(source: Source, start: number, tokens: Tokens): number {
  const isReal = hasAt(source, start, "<!--") && !hasAt(source, start + 4, ">") && !hasAt(source, start + 4, "->");
  const end = isReal ? commentEnd(source, start + 4) : start;
  if (isReal) tokens.raw("!", start + 4, end);
  return source.find(GREATER, end, source.length) + 1;
}

/** Fills in the tag, and returns the place of its `>`. */
function readAttributes(source: Source, start: number, tag: OpenTag): number {
  const { bytes, length } = source;
  for (let at = start; at < length; at++) {
    const byte = bytes[at];
    if (byte === GREATER) return at;
    tag.selfClosing = byte === SLASH;
    if (byte !== SLASH && IS_SPACE[byte] === 0) at = readAttribute(source, at, tag) - 1;
  }
  return length;
}

function readAttribute(source: Source, start: number, tag: OpenTag): number {
  const sign = skipSpaces(source, attributeNames.read(source, start));
  if (byteAt(source, sign) !== EQUALS) {
    tag.addAttribute(attributeNames.name, sign, sign);
    return sign;
  }
  const value = skipSpaces(source, sign + 1);
  const first = byteAt(source, value);
  const isQuoted = first === QUOTE || first === APOSTROPHE;
  const end = isQuoted ? source.find(first, value + 1, source.length) : bareValueEnd(source, value);
  tag.addAttribute(attributeNames.name, isQuoted ? value + 1 : value, end);
  return isQuoted ? end + 1 : end;
}

function bareValueEnd({ bytes, length }: Source, start: number): number {
  let at = start;
  while (at < length && ENDS_BARE_VALUE[bytes[at]] === 0) at++;
  return at;
}

function skipSpaces({ bytes, length }: Source, start: number): number {
  let at = start;
  while (at < length && IS_SPACE[bytes[at]] === 1) at++;
  return at;
}

function rawEnd(source: Source, start: number, name: string): number {
  let at = source.find(LESS, start, source.length);
  while (at < source.length && !closesAt(source, at, name)) at = source.find(LESS, at + 1, source.length);
  return at;
}

function closesAt(source: Source, start: number, name: string): boolean {
  if (byteAt(source, start + 1) !== SLASH) return false;
  for (let at = 0; at < name.length; at++) {
    if ((byteAt(source, start + 2 + at) | 0x20) !== name.charCodeAt(at)) return false;
  }
  return ENDS_NAME[byteAt(source, start + 2 + name.length)] === 1;
}

function commentEnd(source: Source, start: number): number {
  let at = source.find(HYPHEN, start, source.length);
  while (at < source.length && !hasAt(source, at, "-->") && !hasAt(source, at, "--!>")) {
    at = source.find(HYPHEN, at + 1, source.length);
  }
  return at;
}

function hasAt(source: Source, start: number, ascii: string): boolean {
  for (let at = 0; at < ascii.length; at++) if (byteAt(source, start + at) !== ascii.charCodeAt(at)) return false;
  return true;
}

/** Reading past the end would make V8 throw away its fast code for the caller. */
function byteAt({ bytes, length }: Source, at: number): number {
  return at < length ? bytes[at] : 0;
}

function isLetter(byte: number): boolean {
  return (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;
}

/** Most tags are one of these, which hold markup, and comparing is quicker than hashing. */
function isCommon(name: string): boolean {
  return name.length < 3 || name === "span" || name === "div" || name === "code";
}
