import { decodeHTMLAttribute } from "entities/decode";
import { detach } from "../detach.js";
import type { Tag } from "./listener.js";

/** The tag being read. It notes where each value lies, and cuts out only those that somebody asks for. */
export class OpenTag implements Tag {
  name = "";
  selfClosing = false;
  attributeCount = 0;
  private readonly names: string[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  constructor(private readonly html: string) {}

  begin(start: number, end: number): void {
    this.name = nameAt(this.html, start, end);
    this.attributeCount = 0;
  }

  addAttribute(start: number, end: number): void {
    const position = this.attributeCount++;
    this.names[position] = nameAt(this.html, start, end);
    this.starts[position] = this.ends[position] = 0;
  }

  setValue(start: number, end: number): void {
    this.starts[this.attributeCount - 1] = start;
    this.ends[this.attributeCount - 1] = end;
  }

  attributeName(position: number): string {
    return this.names[position];
  }

  attributeValue(position: number): string {
    const value = this.html.slice(this.starts[position], this.ends[position]);
    return value.includes("&") ? decodeHTMLAttribute(value) : value;
  }

  attribute(name: string): string | undefined {
    for (let position = 0; position < this.attributeCount; position++) {
      if (this.names[position] === name) return this.attributeValue(position);
    }
    return undefined;
  }
}

const SLOTS = 4096;
const LONGEST_REMEMBERED = 32;
const spellings = new Array<string>(SLOTS).fill("");
const names = new Array<string>(SLOTS).fill("");

/**
 * A tag's or attribute's name in lower case. The same few dozen come millions of times, so each slot of a small
 * table remembers the last that fell into it, and most calls make no string.
 */
export function nameAt(html: string, start: number, end: number): string {
  const length = end - start;
  if (length > LONGEST_REMEMBERED) return html.slice(start, end).toLowerCase();

  const slot = (html.charCodeAt(start) * 131 + html.charCodeAt(end - 1) * 17 + length * 613) % SLOTS;
  const spelling = spellings[slot];
  let matched = 0;
  if (spelling.length === length) {
    while (matched < length && spelling.charCodeAt(matched) === html.charCodeAt(start + matched)) matched++;
  }
  if (matched < length) {
    spellings[slot] = detach(html.slice(start, end));
    names[slot] = spellings[slot].toLowerCase();
  }
  return names[slot];
}
