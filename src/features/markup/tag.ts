import { decodeHTMLAttribute } from "entities/decode";
import { SpanCache } from "../span-cache.js";
import type { Tag } from "./listener.js";

/** The tag being read. It notes where each value lies, and cuts out only those that somebody asks for. */
export class OpenTag implements Tag {
  name = "";
  selfClosing = false;
  attributeCount = 0;
  /** The place of its `>`. */
  end = 0;
  private readonly names: string[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly values: (string | undefined)[] = [];

  constructor(private readonly html: string) {}

  begin(start: number, end: number): void {
    this.name = nameAt(this.html, start, end);
    this.attributeCount = 0;
    this.selfClosing = false;
  }

  addAttribute(start: number, end: number): void {
    const position = this.attributeCount++;
    this.names[position] = nameAt(this.html, start, end);
    this.starts[position] = this.ends[position] = 0;
    this.values[position] = undefined;
  }

  setValue(start: number, end: number): void {
    this.starts[this.attributeCount - 1] = start;
    this.ends[this.attributeCount - 1] = end;
  }

  attributeName(position: number): string {
    return this.names[position];
  }

  attributeValue(position: number): string {
    return (this.values[position] ??= decoded(this.html.slice(this.starts[position], this.ends[position])));
  }

  attribute(name: string): string | undefined {
    for (let position = 0; position < this.attributeCount; position++) {
      if (this.names[position] === name) return this.attributeValue(position);
    }
    return undefined;
  }

  isFollowedBy(pattern: RegExp): boolean {
    pattern.lastIndex = this.end + 1;
    return pattern.test(this.html);
  }
}

function decoded(value: string): string {
  return value.includes("&") ? decodeHTMLAttribute(value) : value;
}

const names = new SpanCache(4096, (spelling) => spelling.toLowerCase());

/** A tag's or attribute's name, in lower case. */
function nameAt(html: string, start: number, end: number): string {
  return names.get(
    html,
    start,
    end,
    html.charCodeAt(start) * 131 + html.charCodeAt(end - 1) * 17 + (end - start) * 613,
  );
}
