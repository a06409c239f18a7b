import { decodeHTML } from "entities/decode";
import { addAssets } from "./assets.js";
import { cssReferences } from "./css.js";
import { detach } from "./detach.js";
import { MAX_TITLE_LENGTH } from "./limits.js";
import { refreshReference } from "./markup/attribute-values.js";
import type { Listener, Tag } from "./markup/listener.js";
import { readMarkup } from "./markup/pass.js";
import type { Resolver } from "./resolve.js";
import { UrlList } from "./url-list.js";

const SPACES = /[ \t\n\f\r]+/g;

/** What is read from every page, whichever groups are asked for: its title, links and assets. */
export class Outline implements Listener {
  title: string | null = null;
  titleWasCut = false;
  refresh: string | null = null;
  readonly links: UrlList;
  readonly assets: UrlList;
  private svgDepth = 0;
  private inFallback = false;

  constructor(private readonly resolver: Resolver) {
    this.links = new UrlList(resolver);
    this.assets = new UrlList(resolver);
  }

  readonly open = (tag: Tag): void => {
    addAssets(tag, this.assets);
    switch (tag.name) {
      case "a":
      case "area":
        this.links.add(tag.attribute("href") ?? tag.attribute("xlink:href"));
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

  readonly raw = (name: string, content: string): void => {
    if (name === "style") this.assets.addAll(cssReferences(content));
    else if (name === "title") this.readTitle(content);
    else if (name === "!" ? content.startsWith("[if ") : name !== "script") this.readFallback(content);
  };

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
