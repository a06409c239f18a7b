import type { GroupReader } from "../groups/reader.js";

/** One token: how many characters the page shows, to the nearest ten. */
export const TEXT_LENGTH_GROUP = "text length";

/** No more is counted, so that a long page costs little. */
export const LONG_TEXT = 1500;

/** Tells a page with something to say from a notice that stands in a page's place. */
export const textLengthSign: GroupReader = {
  groups: [TEXT_LENGTH_GROUP],

  listen(page) {
    let length = 0;
    return {
      text(run) {
        length += run.trim().length;
      },
      hasHeardEnough: () => length >= LONG_TEXT,
      end: () => page.group(TEXT_LENGTH_GROUP)?.add(String(10 * Math.round(Math.min(length, LONG_TEXT) / 10))),
    };
  },
};
