import type { Tag } from "./listener.js";
import { type Source, Span } from "./source.js";

const [LESS, SLASH] = Array.from("</", (character) => character.charCodeAt(0));

/** The tag being read. It notes where each value lies, and decodes only those that somebody asks for. */
export class OpenTag implements Tag {
  name = "";
  selfClosing = false;
  attributeCount = 0;
  /** The place of its `>`. */
  end = 0;
  private readonly names: string[] = [];
  private readonly spans: Span[] = [];

  constructor(private readonly source: Source) {}

  begin(name: string): void {
    this.name = name;
    this.attributeCount = 0;
    this.selfClosing = false;
  }

  addAttribute(name: string, start: number, end: number): void {
    const position = this.attributeCount++;
    if (position === this.spans.length) {
      this.spans.push(new Span(this.source, true));
      this.names.push(name);
    }
    this.names[position] = name;
    this.spans[position].moveTo(start, end);
  }

  attributeName(position: number): string {
    return this.names[position];
  }

  attributeSpan(position: number): Span {
    return this.spans[position];
  }

  span(name: string): Span | undefined {
    for (let position = 0; position < this.attributeCount; position++) {
      if (this.names[position] === name) return this.spans[position];
    }
    return undefined;
  }

  attribute(name: string): string | undefined {
    return this.span(name)?.text();
  }

  markupAfter(mostBytes: number): string {
    const { source } = this;
    const limit = Math.min(this.end + 1 + mostBytes, source.length);
    let at = this.end;
    do at = source.find(LESS, at + 1, limit);
    while (at + 1 < limit && source.bytes[at + 1] !== SLASH);
    return source.text(this.end + 1, Math.min(at + 1, limit));
  }
}
