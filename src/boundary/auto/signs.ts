import { NONE, type Crawl, type TokenCounts } from "../../crawl/crawl.js";
import * as navigation from "../../features/signs/navigation.js";
import { TEMPLATE_GROUP } from "../../features/signs/template.js";
import { groupBy, memoised } from "../../run/collections.js";
import { invertLists, listAt } from "../../run/matrix.js";
import { rootOf } from "../../url/folders.js";
import { folderTree, lineage, type Folder } from "./folders.js";
import { dropHeadings, namesOf } from "./names.js";

/** What each page shows of the site that it belongs to. */
export interface Signs {
  readonly crawl: Crawl;
  readonly addresses: readonly string[];
  /** The folder that it lies in. A page at `/club` or `/club.html` counts as the front page of `/club/`. */
  readonly folders: readonly Folder[];
  readonly isFront: (page: number) => boolean;
  readonly frontsOf: (folder: Folder) => readonly number[];
  /** The parts of its title that other titles share, longest first. */
  readonly names: readonly (readonly string[])[];
  /** Of its template: its first styled elements, stylesheets and scripts. */
  readonly marks: (page: number) => Uint32Array;
  /** The folder that one of its first links leads up to. */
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
  const templates = featureGroup(crawl, TEMPLATE_GROUP);
  const [homeFolders, homeLinks, languages, translations] = [
    navigation.HOME_FOLDER_GROUP,
    navigation.HOME_LINK_GROUP,
    navigation.LANGUAGE_GROUP,
    navigation.TRANSLATION_GROUP,
  ].map((name) => tokenReader(featureGroup(crawl, name)));
  return {
    crawl,
    addresses,
    ...placePages(addresses),
    names: readNames(crawl, addresses),
    marks: (page) => listAt(templates, page),
    homeFolder: (page) => homeFolders(page).at(0),
    homeLinks,
    language: (page) => languages(page).at(0),
    translations: (page) =>
      translations(page)
        .map((url) => pageAt(crawl, url))
        .filter((other) => other !== NONE),
    linksFrom: (page) => listAt(links, page),
    linksTo: (page) => listAt(backlinks, page),
  };
}

function readNames({ pages }: Crawl, addresses: readonly string[]): Signs["names"] {
  const titles = addresses.map((_, page) => pages.title(page));
  return dropHeadings(namesOf(titles), titles, groupBy(addresses.keys(), (page) => rootOf(addresses[page])).values());
}

function placePages(addresses: readonly string[]): Pick<Signs, "folders" | "isFront" | "frontsOf"> {
  const tree = folderTree(addresses);
  const byPath = new Map([...new Set(tree)].flatMap(lineage).map((folder) => [folder.path, folder]));
  const fronted = addresses.map((address, page) =>
    address === tree[page].path ? tree[page] : byPath.get(address.replace(/(?:\.(?:s?html?|php|aspx?))?$/, "/")),
  );
  const fronts = groupBy(
    [...fronted.keys()].filter((page) => fronted[page]),
    (page) => fronted[page],
  );
  return {
    frontsOf: (folder) => fronts.get(folder) ?? [],
    folders: tree.map((folder, page) => fronted[page] ?? folder),
    isFront: (page) => fronted[page] !== undefined,
  };
}

/** The page that a URL lands on, or NONE. */
export function pageAt({ addresses }: Crawl, url: string): number {
  const address = addresses.find(url);
  return address === NONE ? NONE : addresses.page(addresses.landing(address));
}

/** The other pages in a folder that a page links to, with NONE for each address there that has no page. */
export function linksUnder({ crawl: { addresses, pages } }: Signs, page: number, folder: Folder): number[] {
  return [...addresses.links(pages.address(page))]
    .filter((address) => addresses.text(address).startsWith(folder.path))
    .map((address) => addresses.page(addresses.landing(address)))
    .filter((target) => target !== page);
}

function featureGroup(crawl: Crawl, name: string): TokenCounts {
  const group = crawl.groups.get(name);
  if (!group) throw new Error(`The crawl was scanned without the group "${name}".`);
  return group;
}

/** Most pages of a site have the same few tokens, which are decoded once. */
function tokenReader(group: TokenCounts): (page: number) => string[] {
  const textOf = memoised((id: number) => group.token(id));
  return (page) => {
    const tokens: string[] = [];
    for (let at = group.starts[page]; at < group.starts[page + 1]; at++) tokens.push(textOf(group.ids[at]));
    return tokens;
  };
}
