import type { Tag } from "../markup/listener.js";
import type { Span } from "../markup/source.js";
import type { Tally } from "../tally.js";
import type { GroupReader } from "./reader.js";

const MAILTO = /^mailto:/i;

/** The paper's six groups of links. As in the paper, a link's target is compared in lower case. */
export const linkGroups: GroupReader = {
  groups: ["hyperlinks", "images", "mailto", "anchors", "resources", "scripts"],

  listen(page) {
    const [hyperlinks, images, mailto, anchors, resources, scripts] = this.groups.map((name) => page.group(name));

    function countTarget(group: Tally | undefined, reference: Span | undefined): void {
      if (reference?.text().trim()) countUrl(group, reference);
    }

    function countUrl(group: Tally | undefined, reference: Span | string): void {
      if (group === undefined || group.overflowed) return;
      const url = page.resolve(reference);
      if (url !== null) group.addDetached(url.toLowerCase(), 1);
    }

    function countName(group: Tally | undefined, name: string | undefined): void {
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
      else if (tag.name === "img") countTarget(images, tag.span("src"));
      else if (tag.name === "link") countTarget(resources, tag.span("href"));
      else if (tag.name === "script") countTarget(scripts, tag.span("src"));
    }

    return { open };
  },
};
