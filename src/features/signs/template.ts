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
      if (mark) (inHead ? files : elements).add(withoutNumbers(mark.slice(0, LONGEST_MARK)));
    }

    function end(): void {
      for (const mark of [...elements, ...files]) page.group(TEMPLATE_GROUP)?.add(mark);
    }

    return { open, hasHeardEnough, end };
  },
};

/** Numbers count posts and versions. Most marks have none, and testing is quicker than replacing. */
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
