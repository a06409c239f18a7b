import { Span, type PageBytes } from "./page-bytes.js";

const [LESS, SLASH] = Array.from("</", (character) => character.charCodeAt(0));

/** An opening tag. The object is reused for the next tag, so it is valid only during the call that it is given to. */
export interface Tag {
  /** In lower case, as are the attributes' names. */
  readonly name: string;
  readonly selfClosing: boolean;
  readonly attributeCount: number;
  attributeName(position: number): string;
  attributeSpan(position: number): Span;
  /** The value of the first attribute of this name, with its entities decoded, and "" for an attribute without one. */
  attribute(name: string): string | undefined;
  /** The same value, not yet decoded. */
  span(name: string): Span | undefined;
  /** The markup after it, up to and with the `<` of the next closing tag. */
  markupAfter(maxBytes: number): string;
}

/** The tag being read. It notes where each value lies, and decodes only those that somebody asks for. */
export class ReusedTag implements Tag {
  name = "";
  selfClosing = false;
  attributeCount = 0;
  /** The position of its `>`. */
  end = 0;
  private readonly names: string[] = [];
  private readonly spans: Span[] = [];

  constructor(private readonly page: PageBytes) {}

  begin(name: string): void {
    this.name = name;
    this.attributeCount = 0;
    this.selfClosing = false;
  }

  addAttribute(name: string, start: number, end: number): void {
    const position = this.attributeCount++;
    if (position === this.spans.length) {
      this.spans.push(new Span(this.page, true));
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

  markupAfter(maxBytes: number): string {
    const { page } = this;
    const limit = Math.min(this.end + 1 + maxBytes, page.length);
    let at = this.end;
    do at = page.find(LESS, at + 1, limit);
    while (at + 1 < limit && page.bytes[at + 1] !== SLASH);
    return page.text(this.end + 1, Math.min(at + 1, limit));
  }
}
