// A sign is something on a page that shows which site it belongs to. To add one:
//   1. Here, name its group, and fill that in one of the readers, or in a new one in `SIGN_READERS`.
//   2. Read the group in boundary/auto/signs.ts.
//   3. Raise `FORMAT` in crawl/shard.ts, so that indexes are built again.
import { addressOf, hostRootOf, withoutWww } from "../../url/address.js";
import type { Span } from "../markup/page-bytes.js";
import type { Tag } from "../markup/tag.js";
import { hostnameIn } from "../plain-url.js";
import type { GroupReader } from "./reader.js";

/** The marks of a page's template, such as `div.masthead`, `ul#menu` and `theme.css`. */
export const TEMPLATE_GROUP = "template";

/**
 * At most one token: a folder above the page that one of its first links leads to, as `example.org/club/` is for
 * `example.org/club/news/1.html`.
 */
export const HOME_FOLDER_GROUP = "home-folder";
/** The addresses on the page's own host that a logo, a "Home" link or `rel="home"` leads to. */
export const HOME_LINK_GROUP = "home link";
/** At most one token: the language that the page declares, less any region. */
export const LANGUAGE_GROUP = "page-language";
/** The URLs that `<link rel="alternate" hreflang>` gives for the page in other languages. */
export const TRANSLATION_GROUP = "page translation";
/** One token: how many characters the page shows, to the nearest ten. */
export const TEXT_LENGTH_GROUP = "text length";
/** At most one token: the page's own host, if its text is short and names that, other than in an e-mail address. */
export const NAMED_HOST_GROUP = "named host";

/** Only the start of a page is read for its template. Further down, the markup varies with the content. */
const OPENING_ELEMENTS = 12;
const OPENING_FILES = 6;
const OPENING_TAGS = 400;
const MAX_MARK_LENGTH = 60;

/** An ordinary link to the site's folder counts only among the first few links of a page. */
const OPENING_LINKS = 3;
/** A logo or a "Home" link counts among this many, since a parent site's long banner may come before it. */
const BANNER_LINKS = 120;
const MAX_HOME_LINKS = 4;
const MAX_TRANSLATIONS = 50;

const HOME_WORDS = [
  ...["home(?: ?page)?", "start(?:seite|sida|pagina)?", "accueil", "in[ií]cio", "portada", "hjem", "hem", "forside"],
  ...["etusivu", "strona główna", "úvod", "domů", "kezdőlap", "acasă", "ana ?sayfa", "beranda", "главная", "начало"],
  ...["αρχική", "الرئيسية", "首页", "首頁", "ホーム", "トップ", "홈"],
];
/** What follows `<a>` in a link to the home page: a word for "home", or the image of a logo. */
const HOME_CONTENT = new RegExp(
  String.raw`^\s{0,80}(?:<[a-z][^<>]{0,200}>\s{0,80}){0,2}(?:(?:${HOME_WORDS.join("|")})\s{0,80}<|<img[^<>]{0,300}logo)`,
  "i",
);
/** The pattern matches under a thousand characters. */
const HOME_CONTENT_BYTES = 4000;
const HOME_CLASS = /logo(?!u|n|ff)|(?:^|\s|(?:navbar|site|header)[-_]+)brand(?![\w-])|site-?(?:title|name)/i;

/** In characters. No more of the text is read, so that a long page costs little. */
export const LONG_TEXT = 1500;

/** Each of these says about as much as three letters. */
const IDEOGRAPHS = /[\u3000-\ud7ff]/g;

/** The marks of a page's template: its first styled elements, its first stylesheets and scripts, and its generator. */
const templateSigns: GroupReader = {
  groups: [TEMPLATE_GROUP],

  listen(page) {
    const elements = new Set<string>();
    const files = new Set<string>();
    let tagsLeft = OPENING_TAGS;

    const isDone = (): boolean => elements.size === OPENING_ELEMENTS || tagsLeft === 0;

    function open(tag: Tag): void {
      if (tag.attributeCount === 0 || isDone()) return;
      tagsLeft--;
      const inHead = tag.name === "link" || tag.name === "script" || tag.name === "meta";
      if (inHead && files.size === OPENING_FILES) return;
      const mark = inHead ? fileMark(tag) : elementMark(tag);
      if (mark) (inHead ? files : elements).add(withoutNumbers(mark.slice(0, MAX_MARK_LENGTH)));
    }

    function end(): void {
      for (const mark of [...elements, ...files]) page.group(TEMPLATE_GROUP)?.add(mark);
    }

    return { open, isDone, end };
  },
};

/** What a page's head and its first links say about where it belongs. */
const navigationSigns: GroupReader = {
  groups: [HOME_FOLDER_GROUP, HOME_LINK_GROUP, LANGUAGE_GROUP, TRANSLATION_GROUP],

  listen(page) {
    const address = addressOf(page.url);
    let links = 0;
    let hasFolder = false;
    let homeLinks = 0;
    let translations = 0;

    function readLink(tag: Tag): void {
      const href = tag.span("href");
      if (href === undefined || !leavesPage(href)) return;
      const mayLeadUp = links++ < OPENING_LINKS && !hasFolder;
      const isHome = homeLinks < MAX_HOME_LINKS && isHomeLink(tag);
      if (isHome) homeLinks++;
      if (!mayLeadUp && !isHome) return;
      const target = addressOf(page.resolve(href) ?? "");
      if (isHome && hostRootOf(target) === hostRootOf(address)) page.group(HOME_LINK_GROUP)?.add(target);
      const folder = target.endsWith("/") ? target : `${target}/`;
      if (!mayLeadUp || !address.startsWith(folder)) return;
      page.group(HOME_FOLDER_GROUP)?.add(folder);
      hasFolder = true;
    }

    function open(tag: Tag): void {
      if (links === BANNER_LINKS) return;
      if (tag.name === "a") {
        readLink(tag);
      } else if (tag.name === "link" && tag.attribute("hreflang") && translations++ < MAX_TRANSLATIONS) {
        const url = page.resolve(tag.attribute("href") ?? "");
        if (url !== null) page.group(TRANSLATION_GROUP)?.add(url);
      } else if (tag.name === "html" && links === 0) {
        const language = /^[a-z]{2,3}\b/i.exec(tag.attribute("lang") ?? "");
        if (language) page.group(LANGUAGE_GROUP)?.add(language[0].toLowerCase());
      }
    }

    return { open, isDone: () => links === BANNER_LINKS };
  },
};

/** What tells a real page from a notice in its place, such as "example.org is for sale". */
export const noticeSigns: GroupReader = {
  groups: [TEXT_LENGTH_GROUP, NAMED_HOST_GROUP],

  listen(page) {
    let shown = "";
    return {
      text(run) {
        shown += run.trim();
      },
      isDone: () => shown.length >= LONG_TEXT,
      end() {
        const text = shown.length < LONG_TEXT ? shown.toLowerCase() : undefined;
        const length = text === undefined ? LONG_TEXT : text.length + 2 * (text.match(IDEOGRAPHS)?.length ?? 0);
        page.group(TEXT_LENGTH_GROUP)?.add(String(10 * Math.round(Math.min(length, LONG_TEXT) / 10)));
        const host = text && withoutWww(hostnameIn(page.url));
        if (host && text.includes(host) && text.replaceAll(`@${host}`, "").includes(host)) {
          page.group(NAMED_HOST_GROUP)?.add(host);
        }
      },
    };
  },
};

export const SIGN_READERS: readonly GroupReader[] = [templateSigns, navigationSigns, noticeSigns];

/** The groups that `auto` and the review list read, which an index always holds. */
export const SIGN_GROUPS: readonly string[] = SIGN_READERS.flatMap((reader) => reader.groups);

/**
 * `post-17` and `post-18` are one template, as are two versions of a script. Most marks have no digits, and testing is
 * quicker than replacing.
 */
function withoutNumbers(mark: string): string {
  return /\d/.test(mark) ? mark.replace(/\d+/g, "") : mark;
}

function elementMark(tag: Tag): string | undefined {
  const firstClass = /\S+/.exec(tag.attribute("class") ?? "")?.[0];
  if (firstClass) return `${tag.name}.${firstClass}`;
  const id = tag.name === "a" ? undefined : tag.attribute("id");
  return id && `${tag.name}#${id}`;
}

/** A file counts by its name alone: where it is kept says more about the server than about the site. */
function fileMark(tag: Tag): string | undefined {
  if (tag.name === "meta") return tag.attribute("name")?.toLowerCase() === "generator" ? tag.attribute("content") : "";
  if (tag.name === "link" && !tag.attribute("rel")?.toLowerCase().includes("stylesheet")) return undefined;
  const reference = tag.attribute("href") ?? tag.attribute("src") ?? "";
  const query = reference.indexOf("?");
  const path = query < 0 ? reference : reference.slice(0, query);
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether it is more than a fragment. The entity `&#35;` may stand for the `#`. */
function leavesPage(href: Span): boolean {
  return href.startsWith("&") ? !href.text().startsWith("#") : href.end > href.start && !href.startsWith("#");
}

function isHomeLink(tag: Tag): boolean {
  return (
    HOME_CONTENT.test(tag.markupAfter(HOME_CONTENT_BYTES)) ||
    (tag.attributeCount > 1 && (tag.attribute("rel") === "home" || HOME_CLASS.test(tag.attribute("class") ?? "")))
  );
}
