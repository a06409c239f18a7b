import { invertLists, listAt } from "../../../cluster/matrix.js";
import type { Crawl, TokenCounts } from "../../../crawl/crawl.js";
import { HOME_FOLDER_GROUP, LANGUAGE_GROUP } from "../../../features/signs/head.js";
import { TEMPLATE_GROUP } from "../../../features/signs/template.js";
import { firstWhere } from "../../../run/collections.js";
import { addressOf } from "../../../url/address.js";
import { type Folder, folderTree, lineage } from "./folders.js";
import { namesOf } from "./names.js";

export const SIGN_GROUPS = [TEMPLATE_GROUP, HOME_FOLDER_GROUP, LANGUAGE_GROUP];

/** What each page shows of the site that it belongs to. */
export interface Signs {
  readonly crawl: Crawl;
  readonly addresses: readonly string[];
  readonly folders: readonly Folder[];
  /** The parts of its title that other titles share, longest first. */
  readonly names: readonly (readonly string[])[];
  readonly marks: (page: number) => Uint32Array;
  readonly homeFolder: (page: number) => string | undefined;
  readonly language: (page: number) => string | undefined;
  readonly linksFrom: (page: number) => Uint32Array;
  readonly linksTo: (page: number) => Uint32Array;
}

export function readSigns(crawl: Crawl): Signs {
  const { pages, links } = crawl;
  const [templates, homeFolders, languages] = SIGN_GROUPS.map((name) => groupOf(crawl, name));
  const addresses = Array.from({ length: pages.count }, (_, page) => addressOf(pages.url(page)));
  const backlinks = invertLists(links, pages.count);
  return {
    crawl,
    addresses,
    folders: folderTree(addresses),
    names: namesOf(addresses.map((_, page) => pages.title(page))),
    marks: (page) => listAt(templates, page),
    homeFolder: (page) => soleToken(homeFolders, page),
    language: (page) => soleToken(languages, page),
    linksFrom: (page) => listAt(links, page),
    linksTo: (page) => listAt(backlinks, page),
  };
}

/** Whether a page is what its folder's own address gives. */
export function isIndex({ addresses, folders }: Signs, page: number): boolean {
  return addresses[page] === folders[page].path;
}

export function hasIndex({ addresses }: Signs, folder: Folder): boolean {
  return addresses[folder.first] === folder.path;
}

/** The page at a folder's address less the final slash, which some sites use for their front page. */
export function slashlessFront(signs: Signs, { path }: Folder): number[] {
  const page = firstFrom(signs, path.slice(0, -1));
  return `${signs.addresses[page]}/` === path ? [page] : [];
}

export function folderAt(signs: Signs, path: string): Folder | undefined {
  const first = signs.folders.at(firstFrom(signs, path));
  return first && lineage(first).find((folder) => folder.path === path);
}

/** The other pages in a folder that a page links to, with NONE for each address there that has no page. */
export function linksUnder({ crawl: { addresses, pages } }: Signs, page: number, folder: Folder): number[] {
  return [...addresses.links(pages.address(page))]
    .filter((address) => addressOf(addresses.url(address)).startsWith(folder.path))
    .map((address) => addresses.page(addresses.landing(address)))
    .filter((target) => target !== page);
}

function firstFrom({ addresses }: Signs, address: string): number {
  return firstWhere(0, addresses.length, (page) => addresses[page] >= address);
}

function groupOf(crawl: Crawl, name: string): TokenCounts {
  const group = crawl.groups.get(name);
  if (!group) throw new Error(`The crawl was scanned without the group "${name}".`);
  return group;
}

function soleToken(group: TokenCounts, page: number): string | undefined {
  return group.starts[page] === group.starts[page + 1] ? undefined : group.token(group.ids[group.starts[page]]);
}
