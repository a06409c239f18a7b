// Which addresses a site needs. `walkFrom` and `addFiles` are the steps, in the order in which they are taken.
import type { Site } from "../../boundary/boundary.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import type { Overrides } from "../../labels/overrides.js";
import type { PackedMap } from "../../run/packed.js";
import { hostnameOf, hostRootOf } from "../../url/address.js";
import { BY_PLACE, type Claim } from "../usage/claims.js";
import { HOST_FILES } from "../usage/file-kinds.js";
import { mayBeStray } from "../usage/strays.js";
import { usageOf } from "../usage/usage.js";
import { dependentsOf, type Remainder } from "./dependents.js";
import { isDocument } from "./documents.js";
import { LinkFollower } from "./links.js";
import { LoadFollower, mentionFollower } from "./loads.js";
import { NeedList } from "./need-list.js";
import { Ownership } from "./ownership.js";
import { isKept, type Reason } from "./reasons.js";

/** The addresses that a site refers to, whatever their records. */
export interface Needs {
  /** For each captured address that the site leads to: why it is needed, or why not. */
  readonly reasons: ReadonlyMap<number, Reason>;
  /** The site's strongest claim on each file that it needs. */
  readonly claims: ReadonlyMap<number, Claim>;
  /** All that it loads, captured or not. */
  readonly assets: ReadonlySet<number>;
  /** Files that stay out, though some evidence says that they are the site's. */
  readonly closeCalls: readonly number[];
  /** The pages that an override took out of the site, and the files that it keeps out. */
  readonly takenDown: ReadonlySet<number>;
}

/** `alsoOut` are addresses to treat as if an override kept them out. */
export function needsOf(crawl: Crawl, site: Site, alsoOut: ReadonlySet<number> = new Set()): Needs {
  const needs = walkFrom(crawl, site, alsoOut, new Map());
  if (needs.takenDown.size === 0) return needs;
  // A photo goes with a page that is taken down unless the rest of the site needs it, which only a whole walk shows.
  // A second walk then leaves such files out.
  const { only } = dependentsOf(crawl, needs.takenDown, remainderOf(crawl, site, needs));
  return only.size === 0 ? needs : walkFrom(crawl, site, alsoOut, only);
}

/** Walks out from a site's pages. The strongest evidence comes first, since an address keeps its first reason. */
function walkFrom(
  crawl: Crawl,
  site: Site,
  alsoOut: ReadonlySet<number>,
  dependents: ReadonlyMap<number, number>,
): Needs {
  const list = new NeedList(crawl, site, alsoOut, dependents);
  const loads = new LoadFollower(list);
  addSeedRedirects(list);
  loads.addAssetsOf([...list.reasons.keys()].filter((address) => !alsoOut.has(address)));

  const { files, fragments } = usageOf(crawl).inventory;
  let closeCalls: number[] = [];
  if (files.length > 0 || fragments.length > 0) closeCalls = addFiles(list, loads);
  else loads.addUses();
  return { reasons: list.reasons, claims: list.claims, assets: loads.assets, closeCalls, takenDown: list.takenDown };
}

/** The way from the seed to its page, which can pass through a page that only refreshes to the next. */
function addSeedRedirects(list: NeedList): void {
  const { addresses, pages } = list.crawl;
  const { seed } = list.site;
  const chain = new Set([seed.address]);
  for (const address of chain) {
    const page = addresses.page(address);
    if (page === NONE) {
      if (list.add(address, "redirect")) for (const target of addresses.redirects(address)) chain.add(target);
    } else if (page !== seed.page && pages.refresh(page) !== NONE) {
      list.add(address, "redirect");
      for (const link of addresses.links(address)) {
        if (addresses.page(addresses.landing(link)) === pages.refresh(page)) chain.add(link);
      }
    }
  }
}

/** Adds all but the assets that the pages name. Returns the close calls. */
function addFiles(list: NeedList, loads: LoadFollower): number[] {
  const { crawl } = list;
  const { inventory, strays } = usageOf(crawl);
  const ownership = new Ownership(crawl, inventory, list.pages, [...loads.assets]);
  const links = new LinkFollower(list, loads, ownership);
  const addMentionsOf = mentionFollower(crawl, loads);
  const addUses = (): void =>
    loads.addUses((user) => {
      // Crawlers list links for scripts and documents too.
      if (inventory.isFile(user)) links.addLinksOf(user);
      addMentionsOf(user);
    });

  // 1. The pages' redirects and documents, and the files that overrides bring in.
  for (const page of list.pages) links.addRedirectsOf(page);
  for (const page of list.pages) links.addLinksOf(page);
  links.addOverriddenFiles();

  // 2. What any of these mentions or requested, or may have loaded while it was open.
  addUses();

  // 3. Every file in a folder that only the site has pages in, and the strays in folders that it shares.
  const isUndecided = (file: number): boolean => !list.reasons.has(file) && mayBeStray(crawl, file);
  for (const folder of ownership.ownFolders()) {
    loads.guess(inventory.filesByFolder.get(folder)?.filter(isUndecided), BY_PLACE);
  }
  for (const folder of ownership.sharedFolders()) loads.guess(strays.amongPages.get(folder), BY_PLACE);
  addUses();

  // 4. All the other files, if the crawl has no other site to own them and nothing is taken down.
  const isWholeCrawl = inventory.pages.every((page) => list.isNeeded(page));
  if (isWholeCrawl && ![...list.reasons.values()].includes("override-out")) {
    loads.guess(inventory.files.filter(isUndecided), BY_PLACE);
  }
  addUses();

  // 5. robots.txt, the icon and the DNS record of each host.
  const hostFiles = onItsHosts(list, (root) => HOST_FILES.map((name) => `http://${root}${name}`));
  for (const file of hostFiles) links.addWithRedirects(file, "host-file");
  for (const file of onItsHosts(list, (root) => [`dns:${hostnameOf(root)}`])) list.add(file, "host-file");

  return list.finish().filter((file) => links.isCloseCall(file));
}

/** The known addresses among some URLs for each host from which the site keeps anything. */
function onItsHosts({ crawl: { addresses }, needed }: NeedList, urlsOn: (root: string) => string[]): number[] {
  const roots = new Set(needed.map((address) => hostRootOf(addresses.text(address))));
  return [...roots]
    .flatMap(urlsOn)
    .map((url) => addresses.find(url))
    .filter((address) => address !== NONE);
}

/** What a site keeps, in the form that `dependentsOf` takes. */
export function remainderOf(
  { addresses }: Crawl,
  { overrides }: Site,
  { reasons }: { reasons: Needs["reasons"] | PackedMap<Reason> },
): Remainder {
  return {
    addresses: [...reasons].flatMap(([address, reason]) => (isKept(reason) ? address : [])),
    stays: (address, of) =>
      reasons.get(address) === "page" || overrides.spares(addresses.url(address), addresses.url(of)),
  };
}

/**
 * If `/news/*` is taken down and an exception keeps `/news/prize`, that page still needs `/news/prize.jpg`. Returns the
 * site's overrides with the takedown lifted from such assets. Documents stay out.
 */
export function withExceptedAssets(crawl: Crawl, site: Site): Overrides {
  const { addresses } = crawl;
  const { overrides, boundary } = site;
  const { addresses: excepted, lifted } = overrides.exceptions();
  const inside = Uint32Array.from(excepted, (address) => addresses.page(address));
  if (inside.length === 0) return overrides;
  const onlyExcepted = { ...site, boundary: { ...boundary, inside }, overrides: lifted };
  const { assets } = walkFrom(crawl, onlyExcepted, new Set(), new Map());
  const isExcepted = (address: number): boolean => assets.has(address) && !isDocument(crawl, address);
  return { ...overrides, verdict: (url) => (isExcepted(addresses.find(url)) ? lifted : overrides).verdict(url) };
}
