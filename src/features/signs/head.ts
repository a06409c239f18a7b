import { addressOf } from "../../url/address.js";
import type { GroupReader } from "../groups/reader.js";
import type { Tag } from "../markup/listener.js";

/** At most one token: the folder that one of the page's first links leads up to, as a logo's does. */
export const HOME_FOLDER_GROUP = "home-folder";
/** At most one token: the language that the page declares, less any region. */
export const LANGUAGE_GROUP = "page-language";

/** A home link comes early or not at all. */
const OPENING_LINKS = 3;

/** What the very top of a page says about where it belongs. */
export const headSigns: GroupReader = {
  groups: [HOME_FOLDER_GROUP, LANGUAGE_GROUP],

  listen(page) {
    const address = addressOf(page.url);

    let linksLeft = OPENING_LINKS;

    function readLink(href: string | undefined): void {
      if (!href || href.startsWith("#")) return;
      linksLeft--;
      const target = addressOf(page.resolve(href) ?? "");

      const folder = target.endsWith("/") ? target : `${target}/`;

      if (!address.startsWith(folder)) return;
      page.group(HOME_FOLDER_GROUP)?.add(folder);
      linksLeft = 0;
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
