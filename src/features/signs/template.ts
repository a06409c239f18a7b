import type { GroupReader } from "../groups/reader.js";
import type { Tag } from "../markup/listener.js";

export const TEMPLATE_GROUP = "template";

/** A template shows in how a page opens. Further down, the content takes over. */
const OPENING_ELEMENTS = 12;
const OPENING_FILES = 6;
const OPENING_TAGS = 400;
const LONGEST_MARK = 60;

/** The marks of a page's template: its first styled elements, its first stylesheets and scripts, and its generator. */
export const templateSigns: GroupReader = {
  groups: [TEMPLATE_GROUP],

  listen(page) {
    const elements = new Set<string>();
    const files = new Set<string>();
    let tagsLeft = OPENING_TAGS;

    const hasHeardEnough = (): boolean => elements.size === OPENING_ELEMENTS || tagsLeft === 0;

    function open(tag: Tag): void {
      if (tag.attributeCount === 0 || hasHeardEnough()) return;
      tagsLeft--;
      const inHead = tag.name === "link" || tag.name === "script" || tag.name === "meta";
      if (inHead && files.size === OPENING_FILES) return;
      const mark = inHead ? fileMark(tag) : elementMark(tag);
      // Numbers are left out, since they count posts and versions.
      if (mark) (inHead ? files : elements).add(mark.slice(0, LONGEST_MARK).replace(/\d+/g, ""));
    }

    function end(): void {
      for (const mark of [...elements, ...files]) page.group(TEMPLATE_GROUP)?.add(mark);
    }

    return { open, hasHeardEnough, end };
  },
};

function elementMark(tag: Tag): string | undefined {
  const firstClass = tag.attribute("class")?.trim().split(/\s/, 1)[0];
  if (firstClass) return `${tag.name}.${firstClass}`;
  const id = tag.name === "a" ? undefined : tag.attribute("id");
  return id && `${tag.name}#${id}`;
}

/** A file counts by its name alone: where it is kept says more about the server than about the site. */
function fileMark(tag: Tag): string | undefined {
  if (tag.name === "meta") return tag.attribute("name")?.toLowerCase() === "generator" ? tag.attribute("content") : "";
  if (tag.name === "link" && !tag.attribute("rel")?.toLowerCase().includes("stylesheet")) return undefined;
  const path = (tag.attribute("href") ?? tag.attribute("src"))?.split("?", 1)[0];
  return path?.slice(path.lastIndexOf("/") + 1);
}
