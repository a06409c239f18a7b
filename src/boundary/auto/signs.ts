import { type IdLists, invertLists, listAt } from "../../cluster/matrix.js";
import { type Crawl } from "../../crawl/crawl.js";
import { addressOf } from "../../features/address.js";
import { TEMPLATE_GROUP } from "../../features/signs/template.js";
import { type Folder, foldersOf } from "./folders.js";
import { namesOf } from "./names.js";

/** What each page shows of the site that it belongs to. */
export interface Signs {
  readonly crawl: Crawl;
  readonly addresses: readonly string[];
  readonly folders: readonly Folder[];
  /** The parts of its title that other titles share, longest first. */
  readonly names: readonly (readonly string[])[];
  marks(page: number): Uint32Array;
  linksFrom(page: number): Uint32Array;
  linksTo(page: number): Uint32Array;
}

export function readSigns(crawl: Crawl): Signs {
  const { pages, links } = crawl;
  const templates: IdLists | undefined = crawl.groups.get(TEMPLATE_GROUP);
  if (!templates) throw new Error(`The crawl was scanned without the group "${TEMPLATE_GROUP}".`);
  const addresses = Array.from({ length: pages.count }, (_, page) => addressOf(pages.url(page)));
  const backlinks = invertLists(links, pages.count);
  return {
    crawl,
    addresses,
    folders: foldersOf(addresses),
    names: namesOf(addresses.map((_, page) => pages.title(page))),
    marks: (page) => listAt(templates, page),
    linksFrom: (page) => listAt(links, page),
    linksTo: (page) => listAt(backlinks, page),
  };
}
