import { addressOf } from "../address.js";
import type { GroupReader } from "../groups/reader.js";
import type { Tag } from "../markup/listener.js";

/** At most one token: the folder that the page's first link on its own host leads up to, as a logo's does. */
export const HOME_FOLDER_GROUP = "home-folder";
/** At most one token: the language that the page declares, less any region. */
export const LANGUAGE_GROUP = "page-language";

/** A home link comes early or not at all. */
const OPENING_LINKS = 8;

/** What the very top of a page says about where it belongs. */
export const headSigns: GroupReader = {
  groups: [HOME_FOLDER_GROUP, LANGUAGE_GROUP],

  listen(page) {
    const address = addressOf(page.url);
    const hostRoot = address.slice(0, address.indexOf("/") + 1);
    let linksLeft = OPENING_LINKS;

    function readLink(href: string | undefined): void {
      if (!href || href.startsWith("#")) return;
      linksLeft--;
      const target = addressOf(page.resolve(href) ?? "");
      if (!target.startsWith(hostRoot)) return;
      linksLeft = 0;
      const folder = target.endsWith("/") ? target : `${target}/`;
      if (address.startsWith(folder)) page.group(HOME_FOLDER_GROUP)?.add(folder);
    }

    function open(tag: Tag): void {
      if (linksLeft === 0) return;
      if (tag.name === "a") readLink(tag.attribute("href"));
      const language = tag.name === "html" && /^[a-z]{2,3}\b/i.exec(tag.attribute("lang") ?? "");
      if (language) page.group(LANGUAGE_GROUP)?.add(language[0].toLowerCase());
    }

    return { open };
  },
};
