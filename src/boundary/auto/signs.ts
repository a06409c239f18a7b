import { NONE, type Crawl } from "../../crawl/crawl.js";
import * as signs from "../../features/groups/signs.js";
import { groupBy, memoised } from "../../run/collections.js";
import { invertLists, listAt } from "../../run/matrix.js";
import { hostRootOf } from "../../url/address.js";
import { featureGroupOf } from "../page-vectors.js";
import { folderTree, withAncestors, type Folder } from "./folders.js";
import { dropHeadings, namesOf } from "./names.js";

/**
 * What each page shows of the site that it belongs to, by page number. The scan reads it, in features/groups/signs.ts. A
 * new sign is a field here and a line in `readSigns`.
 */
export interface Signs {
  readonly crawl: Crawl;
  readonly addresses: readonly string[];
  /** The folder that it lies in. A page at `/club` or `/club.html` counts as the front page of `/club/`. */
  readonly folders: readonly Folder[];
  /** Whether it is what a folder's own address gives. */
  readonly isFrontPage: (page: number) => boolean;
  readonly frontPagesOf: (folder: Folder) => readonly number[];
  /** The parts of its title that other titles share, longest first. */
  readonly names: readonly (readonly string[])[];
  /** Ids for the tokens of its template: its first styled elements, stylesheets and scripts. */
  readonly template: (page: number) => Uint32Array;
  /**
   * The folder above it that one of its first links leads to: `/club/`, if `/club/news/may.html` opens with that link.
   */
  readonly homeFolder: (page: number) => string | undefined;
  /** The addresses that its logo and its "Home" links lead to, captured or not. */
  readonly homeLinks: (page: number) => string[];
  readonly language: (page: number) => string | undefined;
  /** The pages that it names as itself in other languages. */
  readonly translations: (page: number) => number[];
  readonly linksFrom: (page: number) => Uint32Array;
  readonly linksTo: (page: number) => Uint32Array;
}

export function readSigns(crawl: Crawl): Signs {
  const { pages, links } = crawl;
  const addresses = Array.from({ length: pages.count }, (_, page) => crawl.addresses.text(pages.address(page)));
  const backlinks = invertLists(links, pages.count);
  const templates = featureGroupOf(crawl, signs.TEMPLATE_GROUP);
  const homeFolders = tokenReader(crawl, signs.HOME_FOLDER_GROUP);
  const languages = tokenReader(crawl, signs.LANGUAGE_GROUP);
  const translations = tokenReader(crawl, signs.TRANSLATION_GROUP);
  return {
    crawl,
    addresses,
    ...readFolders(addresses),
    names: readNames(crawl, addresses),
    template: (page) => listAt(templates, page),
    homeFolder: (page) => homeFolders(page).at(0),
    homeLinks: tokenReader(crawl, signs.HOME_LINK_GROUP),
    language: (page) => languages(page).at(0),
    translations: (page) =>
      translations(page)
        .map((url) => pageAt(crawl, url))
        .filter((other) => other !== NONE),
    linksFrom: (page) => listAt(links, page),
    linksTo: (page) => listAt(backlinks, page),
  };
}

function readFolders(addresses: readonly string[]): Pick<Signs, "folders" | "isFrontPage" | "frontPagesOf"> {
  const tree = folderTree(addresses);
  const byPath = new Map([...new Set(tree)].flatMap(withAncestors).map((folder) => [folder.path, folder]));
  // For each page, the folder that it is the front page of, if any.
  const frontPageOf = addresses.map((address, page) =>
    address === tree[page].path ? tree[page] : byPath.get(address.replace(/(?:\.(?:s?html?|php|aspx?))?$/, "/")),
  );
  const frontPages = groupBy(
    [...frontPageOf.keys()].filter((page) => frontPageOf[page]),
    (page) => frontPageOf[page],
  );
  return {
    frontPagesOf: (folder) => frontPages.get(folder) ?? [],
    folders: tree.map((folder, page) => frontPageOf[page] ?? folder),
    isFrontPage: (page) => frontPageOf[page] !== undefined,
  };
}

function readNames({ pages }: Crawl, addresses: readonly string[]): Signs["names"] {
  const titles = addresses.map((_, page) => pages.title(page));
  return dropHeadings(
    namesOf(titles),
    titles,
    groupBy(addresses.keys(), (page) => hostRootOf(addresses[page])).values(),
  );
}

/** Gives a page's tokens in a feature group. Most pages of a site have the same few, so each is decoded once. */
function tokenReader(crawl: Crawl, name: string): (page: number) => string[] {
  const group = featureGroupOf(crawl, name);
  const textOf = memoised((id: number) => group.token(id));
  return (page) => {
    const tokens: string[] = [];
    for (let at = group.starts[page]; at < group.starts[page + 1]; at++) tokens.push(textOf(group.ids[at]));
    return tokens;
  };
}

/** The page that a URL lands on, or NONE. */
export function pageAt({ addresses }: Crawl, url: string): number {
  const address = addresses.find(url);
  return address === NONE ? NONE : addresses.page(addresses.landing(address));
}

/**
 * Where a page's links into a folder land, leaving out the page itself. A link to an address with no page gives NONE.
 */
export function linksUnder({ crawl: { addresses, pages } }: Signs, page: number, folder: Folder): number[] {
  return [...addresses.links(pages.address(page))]
    .filter((address) => addresses.text(address).startsWith(folder.path))
    .map((address) => addresses.page(addresses.landing(address)))
    .filter((target) => target !== page);
}
