import { decodeHTML } from "entities/decode";
import { detach } from "../run/detach.js";
import { addAssets } from "./assets.js";
import { UrlList } from "./lists.js";
import type { Span } from "./markup/page-bytes.js";
import { readMarkup, type Listener } from "./markup/read-markup.js";
import type { Tag } from "./markup/tag.js";
import { Mentions } from "./mentions.js";
import type { Resolver } from "./resolve.js";
import { cssReferences, refreshReference } from "./url-syntaxes.js";

/** Characters in a title. The rest, often a whole page after a `<title>` left open, is cut off with a warning. */
export const MAX_TITLE_LENGTH = 4096;

const SCRIPT_URL = /^\s*javascript:/i;
/** In an import map, a value that names one module. One that ends in a slash names a folder of them. */
const MAPPED_MODULE = /"\s*:\s*"((?!sha\d+-)[^"]*[^"/])"/g;
const SPACES = /[ \t\n\f\r]+/g;

/** What is read from every page, whichever groups are asked for: its title, links, assets and mentions. */
export class TitleAndLinks implements Listener {
  title: string | null = null;
  titleWasCut = false;
  refresh: string | null = null;
  readonly links: UrlList;
  readonly assets: UrlList;
  readonly mentions = new Mentions();
  private inImportMap = false;
  private svgDepth = 0;
  private inNestedMarkup = false;

  constructor(private readonly resolver: Resolver) {
    this.links = new UrlList(resolver, (url) => this.links.counter.add(url));
    this.assets = new UrlList(resolver, (url) => this.mentions.add(url));
  }

  readonly open = (tag: Tag): void => {
    addAssets(tag, this);
    switch (tag.name) {
      case "a":
      case "area":
        this.readLink(tag.span("href") ?? tag.span("xlink:href"));
        break;
      case "script":
        this.inImportMap = tag.attribute("type")?.toLowerCase() === "importmap";
        break;
      case "frame":
      case "iframe":
        this.links.add(tag.attribute("src"));
        this.readNestedMarkup(tag.attribute("srcdoc"));
        break;
      case "base":
        this.readBase(tag.attribute("href"));
        break;
      case "meta":
        if (tag.attribute("http-equiv")?.trim().toLowerCase() !== "refresh") break;
        this.refresh ??= this.links.add(refreshReference(tag.attribute("content") ?? ""));
        break;
      case "svg":
        if (!tag.selfClosing) this.svgDepth++;
    }
  };

  readonly close = (name: string): void => {
    if (this.svgDepth > 0 && name === "svg") this.svgDepth--;
  };

  readonly rawSpan = (name: string, content: Span): void => {
    if (name === "style") this.assets.addAll(cssReferences(content.text()));
    else if (name === "title") this.readTitle(content.text());
    else if (name === "script") this.readScript(content);
    // Lazy-loading scripts keep markup in a hidden textarea.
    else if (name === "textarea") this.mentions.searchSpan(content);
    else if (name === "xmp" || name === "plaintext") return;
    else if (name !== "!" || content.startsWith("[if ")) this.readNestedMarkup(content.text());
  };

  /** Old galleries open their pictures with `href="javascript:show('a.jpg')"`. */
  private readLink(reference: Span | undefined): void {
    if (reference === undefined || reference.startsWith("#") || this.links.add(reference) !== null) return;
    if (SCRIPT_URL.test(reference.text())) this.mentions.searchSpan(reference);
  }

  private readScript(content: Span): void {
    this.mentions.searchSpan(content);
    if (!this.inImportMap) return;
    for (const [, module] of content.text().matchAll(MAPPED_MODULE)) this.assets.add(module.replaceAll("\\/", "/"));
  }

  private readBase(reference: string | undefined): void {
    if (reference !== undefined && !this.inNestedMarkup) this.resolver.setBase(reference);
  }

  private readTitle(content: string): void {
    if (this.title !== null || this.svgDepth > 0 || this.inNestedMarkup) return;
    const title = decodeHTML(content).replace(SPACES, " ").replace(/^ | $/g, "");
    this.titleWasCut = title.length > MAX_TITLE_LENGTH;
    this.title = detach(title.slice(0, MAX_TITLE_LENGTH)) || null;
  }

  /**
   * Reads markup that the tokenizer passes over as text: `<noframes>`, `srcdoc`, `<!--[if IE]>`. A frameset's only
   * plain links are often there. One level is read, so that time stays linear.
   */
  private readNestedMarkup(html: string | undefined): void {
    if (html === undefined || this.inNestedMarkup) return;
    this.inNestedMarkup = true;
    readMarkup(html, [this]);
    this.inNestedMarkup = false;
  }
}
