import { decodeHTML } from "entities/decode";
import { addAssets } from "./assets.js";
import { cssReferences } from "./css.js";
import { detach } from "./detach.js";
import { MAX_TITLE_LENGTH } from "./limits.js";
import { refreshReference } from "./markup/attribute-values.js";
import type { Listener, Tag } from "./markup/listener.js";
import { readMarkup } from "./markup/pass.js";
import type { Span } from "./markup/source.js";
import { Mentions } from "./mentions.js";
import type { Resolver } from "./resolve.js";
import { UrlList } from "./url-list.js";

const SCRIPT_URL = /^\s*javascript:/i;
/** In an import map, a value that names one module. One that ends in a slash names a folder of them. */
const MAPPED_MODULE = /"\s*:\s*"((?!sha\d+-)[^"]*[^"/])"/g;
const SPACES = /[ \t\n\f\r]+/g;

/** What is read from every page, whichever groups are asked for: its title, links, assets and mentions. */
export class Outline implements Listener {
  title: string | null = null;
  titleWasCut = false;
  refresh: string | null = null;
  readonly links: UrlList;
  readonly assets: UrlList;
  readonly mentions = new Mentions();
  private inImportMap = false;
  private svgDepth = 0;
  private inFallback = false;

  constructor(private readonly resolver: Resolver) {
    this.links = new UrlList(resolver, (url) => this.links.tally.add(url));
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
        this.readFallback(tag.attribute("srcdoc"));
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
    // Lazy loaders park markup in a hidden textarea.
    else if (name === "textarea") this.mentions.searchSpan(content);
    else if (name === "xmp" || name === "plaintext") return;
    else if (name !== "!" || content.startsWith("[if ")) this.readFallback(content.text());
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
    if (reference !== undefined && !this.inFallback) this.resolver.setBase(reference);
  }

  private readTitle(content: string): void {
    if (this.title !== null || this.svgDepth > 0 || this.inFallback) return;
    const title = decodeHTML(content).replace(SPACES, " ").replace(/^ | $/g, "");
    this.titleWasCut = title.length > MAX_TITLE_LENGTH;
    this.title = detach(title.slice(0, MAX_TITLE_LENGTH)) || null;
  }

  /**
   * Reads markup that the scanner passes over as text: `<noframes>`, `srcdoc`, a conditional comment. A frameset's
   * only plain links are often there. One level is read, so that time stays linear.
   */
  private readFallback(html: string | undefined): void {
    if (html === undefined || this.inFallback) return;
    this.inFallback = true;
    readMarkup(html, [this]);
    this.inFallback = false;
  }
}
