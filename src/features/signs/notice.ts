import { withoutWww } from "../../url/folders.js";
import type { GroupReader } from "../groups/reader.js";
import { hostnameIn } from "../plain-url.js";

/** One token: how many characters the page shows, to the nearest ten. */
export const TEXT_LENGTH_GROUP = "text length";
/** At most one token: the page's own host, if its text is short and names that, other than in an e-mail address. */
export const NAMED_HOST_GROUP = "named host";

/** No more is read, so that a long page costs little. */
export const LONG_TEXT = 1500;

/** Each of these says about as much as three letters. */
const IDEOGRAPHS = /[\u3000-\ud7ff]/g;

/** What tells a page with something to say from a notice that stands in a page's place. */
export const noticeSigns: GroupReader = {
  groups: [TEXT_LENGTH_GROUP, NAMED_HOST_GROUP],

  listen(page) {
    let shown = "";
    return {
      text(run) {
        shown += run.trim();
      },
      hasHeardEnough: () => shown.length >= LONG_TEXT,
      end() {
        const text = shown.length < LONG_TEXT ? shown.toLowerCase() : undefined;
        const length = text === undefined ? LONG_TEXT : text.length + 2 * (text.match(IDEOGRAPHS)?.length ?? 0);
        page.group(TEXT_LENGTH_GROUP)?.add(String(10 * Math.round(Math.min(length, LONG_TEXT) / 10)));
        const host = text && withoutWww(hostnameIn(page.url));
        if (host && text.includes(host) && text.replaceAll(`@${host}`, "").includes(host))
          page.group(NAMED_HOST_GROUP)?.add(host);
      },
    };
  },
};
