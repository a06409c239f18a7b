import { addressOf } from "../../url/address.js";
import { rootOf } from "../../url/folders.js";
import type { GroupReader } from "../groups/reader.js";
import type { Tag } from "../markup/listener.js";
import type { Span } from "../markup/source.js";

/** At most one token: the folder that one of the page's first links leads up to. */
export const HOME_FOLDER_GROUP = "home-folder";
/** The addresses on the page's own host that a logo, a "Home" link or `rel="home"` leads to. */
export const HOME_LINK_GROUP = "home link";
/** At most one token: the language that the page declares, less any region. */
export const LANGUAGE_GROUP = "page-language";
/** The URLs that `<link rel="alternate" hreflang>` gives for the page in other languages. */
export const TRANSLATION_GROUP = "page translation";

/** A link up to the site's folder comes first or not at all. A marked one may follow a parent's long banner. */
const OPENING_LINKS = 3;
const BANNER_LINKS = 120;
const MOST_HOME_LINKS = 4;
const MOST_TRANSLATIONS = 50;

const HOME_WORDS = [
  ...["home(?: ?page)?", "start(?:seite|sida|pagina)?", "accueil", "in[ií]cio", "portada", "hjem", "hem", "forside"],
  ...["etusivu", "strona główna", "úvod", "domů", "kezdőlap", "acasă", "ana ?sayfa", "beranda", "главная", "начало"],
  ...["αρχική", "الرئيسية", "首页", "首頁", "ホーム", "トップ", "홈"],
];
const HOME_CONTENT = new RegExp(
  String.raw`^\s{0,80}(?:<[a-z][^<>]{0,200}>\s{0,80}){0,2}(?:(?:${HOME_WORDS.join("|")})\s{0,80}<|<img[^<>]{0,300}logo)`,
  "i",
);
/** The pattern matches under a thousand characters. */
const HOME_CONTENT_BYTES = 4000;
const HOME_CLASS = /logo(?!u|n|ff)|(?:^|\s|(?:navbar|site|header)[-_]+)brand(?![\w-])|site-?(?:title|name)/i;

/** What a page's head and its first links say about where it belongs. */
export const navigationSigns: GroupReader = {
  groups: [HOME_FOLDER_GROUP, HOME_LINK_GROUP, LANGUAGE_GROUP, TRANSLATION_GROUP],

  listen(page) {
    const address = addressOf(page.url);
    let links = 0;
    let hasFolder = false;
    let homeLinks = 0;
    let translations = 0;

    function readLink(tag: Tag): void {
      const href = tag.span("href");
      if (href === undefined || !leadsAway(href)) return;
      const mayLeadUp = links++ < OPENING_LINKS && !hasFolder;
      const isHome = homeLinks < MOST_HOME_LINKS && isHomeLink(tag);
      if (isHome) homeLinks++;
      if (!mayLeadUp && !isHome) return;
      const target = addressOf(page.resolve(href) ?? "");
      if (isHome && rootOf(target) === rootOf(address)) page.group(HOME_LINK_GROUP)?.add(target);
      const folder = target.endsWith("/") ? target : `${target}/`;
      if (!mayLeadUp || !address.startsWith(folder)) return;
      page.group(HOME_FOLDER_GROUP)?.add(folder);
      hasFolder = true;
    }

    function open(tag: Tag): void {
      if (links === BANNER_LINKS) return;
      if (tag.name === "a") {
        readLink(tag);
      } else if (tag.name === "link" && tag.attribute("hreflang") && translations++ < MOST_TRANSLATIONS) {
        const url = page.resolve(tag.attribute("href") ?? "");
        if (url !== null) page.group(TRANSLATION_GROUP)?.add(url);
      } else if (tag.name === "html" && links === 0) {
        const language = /^[a-z]{2,3}\b/i.exec(tag.attribute("lang") ?? "");
        if (language) page.group(LANGUAGE_GROUP)?.add(language[0].toLowerCase());
      }
    }

    return { open, hasHeardEnough: () => links === BANNER_LINKS };
  },
};

/** An entity may stand for the `#`. */
function leadsAway(href: Span): boolean {
  return href.startsWith("&") ? !href.text().startsWith("#") : href.end > href.start && !href.startsWith("#");
}

function isHomeLink(tag: Tag): boolean {
  return (
    HOME_CONTENT.test(tag.markupAfter(HOME_CONTENT_BYTES)) ||
    (tag.attributeCount > 1 && (tag.attribute("rel") === "home" || HOME_CLASS.test(tag.attribute("class") ?? "")))
  );
}
