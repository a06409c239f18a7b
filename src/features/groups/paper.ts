import { unescape } from "node:querystring";
import type { TokenCounter } from "../lists.js";
import type { Span } from "../markup/page-bytes.js";
import type { Tag } from "../markup/tag.js";
import { INLINE_ELEMENTS } from "../markup/zones.js";
import { splitWords } from "../words.js";
import type { GroupReader } from "./reader.js";

const MAILTO = /^mailto:/i;

const SPACE = 0x20;

/** The paper's six groups of links. As in the paper, a link's target is compared in lower case. */
const linksReader: GroupReader = {
  groups: ["hyperlinks", "images", "mailto", "anchors", "resources", "scripts"],

  listen(page) {
    const [hyperlinks, images, mailto, anchors, resources, scripts] = this.groups.map((name) => page.group(name));

    function countUnlessBlank(group: TokenCounter | undefined, reference: Span | undefined): void {
      if (reference?.text().trim()) countUrl(group, reference);
    }

    function countUrl(group: TokenCounter | undefined, reference: Span | string): void {
      if (group === undefined || group.overflowed) return;
      const url = page.resolve(reference);
      if (url !== null) group.addDetached(url.toLowerCase(), 1);
    }

    function countName(group: TokenCounter | undefined, name: string | undefined): void {
      if (name) group?.add(name.toLowerCase());
    }

    function countLink(span: Span | undefined): void {
      const href = span?.text().trim();
      if (!span || !href) return;
      if (href.startsWith("#")) countName(anchors, href.slice(1));
      else if (MAILTO.test(href)) countName(mailto, href.replace(MAILTO, "").split("?", 1)[0].trim());
      else countUrl(hyperlinks, href === span.text() ? span : href);
    }

    function open(tag: Tag): void {
      if (tag.name === "a" || tag.name === "area") countLink(tag.span("href"));
      if (tag.name === "a") countName(anchors, tag.attribute("name"));
      else if (tag.name === "img") countUnlessBlank(images, tag.span("src"));
      else if (tag.name === "link") countUnlessBlank(resources, tag.span("href"));
      else if (tag.name === "script") countUnlessBlank(scripts, tag.span("src"));
    }

    return { open };
  },
};

const titleReader: GroupReader = {
  groups: ["title"],
  listen: (page) => ({ end: () => page.countWords(page.title() ?? "", page.group("title")) }),
};

/** The words of the text that a browser shows. */
const textReader: GroupReader = {
  groups: ["text"],
  listen(page) {
    let shown = "";
    let inWord = false;

    function endWordAt(name: string): void {
      if (!inWord || INLINE_ELEMENTS.has(name)) return;
      shown += " ";
      inWord = false;
    }

    function text(run: string): void {
      shown += run;
      inWord = run.charCodeAt(run.length - 1) > SPACE;
    }

    return {
      open: (tag) => endWordAt(tag.name),
      close: endWordAt,
      text,
      end: () => page.countWords(shown, page.group("text")),
    };
  },
};

/** The paper's example: `http://news.bbc.co.uk` gives news, bbc, co and uk. No stop word is removed. */
const urlReader: GroupReader = {
  groups: ["url"],
  listen: (page) => ({
    end() {
      for (const word of splitWords(unescape(page.url.replace(/^\w+:\/\//, "")))) page.group("url")?.add(word);
    },
  }),
};

export const PAPER_READERS: readonly GroupReader[] = [linksReader, titleReader, textReader, urlReader];
