import type { Tag } from "../markup/listener.js";
import type { Tally } from "../tally.js";
import type { GroupReader } from "./reader.js";

const MAILTO = /^mailto:/i;

/** The paper's six groups of links. As in the paper, a link's target is compared in lower case. */
export const linkGroups: GroupReader = {
  groups: ["hyperlinks", "images", "mailto", "anchors", "resources", "scripts"],

  listen(page) {
    const [hyperlinks, images, mailto, anchors, resources, scripts] = this.groups.map((name) => page.group(name));

    function countTarget(group: Tally | undefined, reference: string | undefined): void {
      if (group === undefined || group.overflowed || !reference?.trim()) return;
      const url = page.resolve(reference);
      if (url !== null) group.addDetached(url.toLowerCase(), 1);
    }

    function countName(group: Tally | undefined, name: string | undefined): void {
      if (name) group?.add(name.toLowerCase());
    }

    function countLink(href = ""): void {
      if (href.startsWith("#")) countName(anchors, href.slice(1));
      else if (MAILTO.test(href)) countName(mailto, href.replace(MAILTO, "").split("?", 1)[0].trim());
      else countTarget(hyperlinks, href);
    }

    function open(tag: Tag): void {
      if (tag.name === "a" || tag.name === "area") countLink(tag.attribute("href")?.trim());
      if (tag.name === "a") countName(anchors, tag.attribute("name"));
      else if (tag.name === "img") countTarget(images, tag.attribute("src"));
      else if (tag.name === "link") countTarget(resources, tag.attribute("href"));
      else if (tag.name === "script") countTarget(scripts, tag.attribute("src"));
    }

    return { open };
  },
};
