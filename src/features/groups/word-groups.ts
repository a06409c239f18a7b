import { unescape } from "node:querystring";
import { splitWords } from "../words/split.js";
import type { GroupReader } from "./reader.js";

/** Elements that a word can run through, as in `<b>W</b>ord`. Every other tag ends a word. */
export const INLINE = new Set(
  `a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr s samp small span strike strong sub
   sup time tt u var wbr`.split(/\s+/),
);

const SPACE = 0x20;

export const titleGroup: GroupReader = {
  groups: ["title"],
  listen: (page) => ({ end: () => page.countTerms(page.title() ?? "", page.group("title")) }),
};

export const textGroup: GroupReader = {
  groups: ["text"],
  listen(page) {
    let shown = "";
    let inWord = false;

    function meet(name: string): void {
      if (!inWord || INLINE.has(name)) return;
      shown += " ";
      inWord = false;
    }

    function text(run: string): void {
      shown += run;
      inWord = run.charCodeAt(run.length - 1) > SPACE;
    }

    return {
      open: (tag) => meet(tag.name),
      close: meet,
      text,
      end: () => page.countTerms(shown, page.group("text")),
    };
  },
};

/** The paper's example: `http://news.bbc.co.uk` gives news, bbc, co and uk. No stop word is removed. */
export const urlGroup: GroupReader = {
  groups: ["url"],
  listen: (page) => ({
    end() {
      for (const word of splitWords(unescape(page.url.replace(/^\w+:\/\//, "")))) page.group("url")?.add(word);
    },
  }),
};
