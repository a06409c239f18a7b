import { OpenTag } from "./tag.js";

/** Hears the pieces of a page. Text comes as positions, so that none is cut out unless somebody wants it. */
export interface Tokens {
  open(tag: OpenTag): void;
  close(name: string): void;
  text(start: number, end: number): void;
  /** The content of a comment (named "!"), or of an element in which `<` starts no tag. */
  raw(name: string, start: number, end: number): void;
}

const [TAB, LINE_FEED, FORM_FEED, RETURN, SPACE, BANG, QUOTE, APOSTROPHE, SLASH, EQUALS, GREATER, QUESTION] =
  Array.from("\t\n\f\r !\"'/=>?", (character) => character.charCodeAt(0));

const RAW_ELEMENTS = "script style title iframe noembed noframes textarea xmp".split(" ");
const RAW_ENDS = new Map(RAW_ELEMENTS.map((name) => [name, new RegExp(`</${name}[\\t\\n\\f\\r />]`, "gi")]));
const COMMENT_END = /--!?>/g;

/**
 * Splits a page into tags, text and comments as the HTML standard's tokenizer does, in linear time. It leaps over text
 * and quoted values with `indexOf`, where a general tokenizer steps through each character, and that is most of the
 * time of a scan. One departure: `<script/>` is empty, so that the rest of an XHTML page is not read as one long script.
 */
export function scanMarkup(html: string, tokens: Tokens): void {
  const tag = new OpenTag(html);
  let textStart = 0;
  for (let at = html.indexOf("<"); at >= 0; at = html.indexOf("<", Math.max(textStart, at + 1))) {
    if (at + 1 === html.length) break;
    const next = html.charCodeAt(at + 1);
    if (!isLetter(next) && next !== SLASH && next !== BANG && next !== QUESTION) continue;
    if (at > textStart) tokens.text(textStart, at);
    if (isLetter(next)) textStart = openingTag(html, at + 1, tag, tokens);
    else if (next === SLASH && isLetter(codeAt(html, at + 2))) textStart = closingTag(html, at + 2, tag, tokens);
    else textStart = comment(html, at, tokens);
  }
  if (textStart < html.length) tokens.text(textStart, html.length);
}

// Each of the next four reads one piece and returns where the text after it starts. A tag that the page ends in is dropped.

function openingTag(html: string, start: number, tag: OpenTag, tokens: Tokens): number {
  const end = readTag(html, start, tag);
  if (end === html.length) return end;
  tag.end = end;
  tokens.open(tag);
  return tag.selfClosing ? end + 1 : rawContent(html, end + 1, tag.name, tokens);
}

/** It may have attributes too, which mean nothing but can hide a `>`. */
function closingTag(html: string, start: number, tag: OpenTag, tokens: Tokens): number {
  const end = readTag(html, start, tag);
  if (end < html.length) tokens.close(tag.name);
  return end + 1;
}

function rawContent(html: string, start: number, name: string, tokens: Tokens): number {
  const closing = RAW_ENDS.get(name);
  if (closing === undefined && name !== "plaintext") return start;
  const end = closing ? search(html, closing, start) : html.length;
  if (end > start) tokens.raw(name, start, end);
  return end;
}

/** A real comment, or whatever else is passed over up to the next `>`, such as a doctype. */
function comment(html: string, start: number, tokens: Tokens): number {
  const isReal =
    html.startsWith("<!--", start) && !html.startsWith(">", start + 4) && !html.startsWith("->", start + 4);
  const end = isReal ? search(html, COMMENT_END, start + 4) : start;
  if (isReal) tokens.raw("!", start + 4, end);
  return find(html, ">", end) + 1;
}

/** Fills in the tag, and returns the place of its `>`. */
function readTag(html: string, start: number, tag: OpenTag): number {
  let at = nameEnd(html, start);
  tag.begin(start, at);
  for (; at < html.length; at++) {
    const code = html.charCodeAt(at);
    if (code === GREATER) return at;
    tag.selfClosing = code === SLASH;
    if (code !== SLASH && !isSpace(code)) at = readAttribute(html, at, tag) - 1;
  }
  return html.length;
}

function readAttribute(html: string, start: number, tag: OpenTag): number {
  const end = nameEnd(html, start + 1, EQUALS);
  tag.addAttribute(start, end);
  const sign = skipSpaces(html, end);
  if (codeAt(html, sign) !== EQUALS) return sign;
  const value = skipSpaces(html, sign + 1);
  const first = codeAt(html, value);
  if (first === QUOTE || first === APOSTROPHE) {
    const closing = find(html, first === QUOTE ? '"' : "'", value + 1);
    tag.setValue(value + 1, closing);
    return closing + 1;
  }
  let at = value;
  while (at < html.length && html.charCodeAt(at) !== GREATER && !isSpace(html.charCodeAt(at))) at++;
  tag.setValue(value, at);
  return at;
}

function nameEnd(html: string, start: number, alsoEnds = SLASH): number {
  for (let at = start; at < html.length; at++) {
    const code = html.charCodeAt(at);
    if (code <= GREATER && (code === GREATER || code === alsoEnds || code === SLASH || isSpace(code))) return at;
  }
  return html.length;
}

function skipSpaces(html: string, start: number): number {
  let at = start;
  while (isSpace(codeAt(html, at))) at++;
  return at;
}

function find(html: string, character: string, start: number): number {
  const at = html.indexOf(character, start);
  return at < 0 ? html.length : at;
}

function search(html: string, pattern: RegExp, start: number): number {
  pattern.lastIndex = start;
  return pattern.exec(html)?.index ?? html.length;
}

/** Reading past the end would give NaN, and make V8 throw away its fast code for the caller. */
function codeAt(html: string, at: number): number {
  return at < html.length ? html.charCodeAt(at) : 0;
}

function isLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

function isSpace(code: number): boolean {
  return (
    code <= SPACE && (code === SPACE || code === LINE_FEED || code === TAB || code === RETURN || code === FORM_FEED)
  );
}
