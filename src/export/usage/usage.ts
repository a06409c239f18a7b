// Works out who uses each file of a crawl, and on what evidence. It knows no site: ../select/ decides what each keeps.
//
//   usage.ts         the steps, from the strongest evidence to the weakest
//   use-graph.ts     what they gather; claims.ts has the kinds of evidence
//   inventory.ts     the crawl's files and pages, by folder
//   requests.ts      evidence from Referer and WARC-Page-ID
//   mentions.ts      from URLs and paths in scripts and other text
//   timeline.ts      from the time of capture
//   strays.ts        from where a file lies, if nothing else speaks of it
//   script-loads.ts  files that one page's script fetched, and that other pages may need
//   file-kinds.ts    what counts as a script, a log or a host's own file
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { weaklyMemoised } from "../../run/collections.js";
import { hostRootOf } from "../../url/address.js";
import type { Claim } from "./claims.js";
import { isScript, isParsedText } from "./file-kinds.js";
import type { Inventory } from "./inventory.js";
import type { MentionedFiles } from "./mentions.js";
import { readRequests, type Requests } from "./requests.js";
import { shareScriptLoads } from "./script-loads.js";
import { findStrays, type Strays } from "./strays.js";
import { Timeline } from "./timeline.js";
import { UseGraph, type Use } from "./use-graph.js";

/** Who uses each file of a crawl. Evidence adds up: one page's use of a file never cancels another's. */
export interface Usage {
  readonly inventory: Inventory;
  readonly mentions: MentionedFiles;
  readonly strays: Strays;
  /** The captured files that an address uses, beyond its references and the crawler's list of its assets. */
  usesOf(user: number): Use[];
  /** The strongest claim on a file in the whole crawl. */
  claimOn(file: number): Claim | undefined;
}

/** It is worked out once, for all the sites of a crawl. */
export const usageOf = weaklyMemoised(findUsage);

/** From the strongest evidence to the weakest, since each step deals with what those before it leave open. */
function findUsage(crawl: Crawl): Usage {
  const graph = new UseGraph(crawl);
  const { inventory } = graph;
  const hasFiles = inventory.files.length > 0;
  const requests = readRequests(crawl);
  for (const [page, files] of requests.byPageId) graph.addFetched(page, files, "notes");
  for (const users of hasFiles ? [inventory.pages, inventory.files] : []) {
    for (const user of users) {
      const files = crawl.addresses.guessed(user);
      if (files.length > 0) graph.addFetched(user, files, "notes");
    }
  }
  for (const [user, files] of requests.byReferrer) graph.addFetched(user, files, "request");
  if (hasFiles) graph.followFrom(inventory.pages);
  addOriginRequests(graph, requests);
  const strays = findStrays(graph, requests.loadingTime);
  return usageFrom(graph, strays, shareScriptLoads(graph));
}

/** Apart from `findUsage`, so that these closures keep only what they need alive. */
function usageFrom(
  { crawl, inventory, mentions, unnamedUses, claims }: UseGraph,
  strays: Strays,
  scriptLoads: ReadonlyMap<string, number[]>,
): Usage {
  const hasMentionable = inventory.files.length > 0 || inventory.fragments.length > 0;
  const mention = (files: number[], isGuess: boolean): Use => ({ files, evidence: "mention", isGuess, key: files });
  // What a page or a script mentions is sure. A search index names the files of many pages, so that is a guess.
  const isData = (user: number): boolean => inventory.isFile(user) && !isScript(crawl, user);
  const mentionedBy = (user: number): Use[] => [
    mention(mentions.namedBy(user), isData(user)),
    ...(scriptLoads.size > 0 ? mentions.foldersOf(user) : []).map((folder) =>
      mention(scriptLoads.get(folder) ?? [], true),
    ),
  ];
  return {
    inventory,
    mentions,
    strays,
    usesOf: (user) => [
      ...(hasMentionable && crawl.addresses.mentions(user).length > 0 ? mentionedBy(user) : []),
      ...unnamedUses.of(user),
    ],
    claimOn: (file) => claims.on(file),
  };
}

/**
 * A browser cuts a Referer to `https://example.edu/` when it asks another host. Such a request goes to the pages of
 * example.edu that were open at the time or, if that host has none, to its scripts and stylesheets.
 */
function addOriginRequests(graph: UseGraph, { byOrigin, loadingTime }: Requests): void {
  if (byOrigin.size === 0) return;
  const { addresses, records } = graph.crawl;
  const pagesOn = graph.recordsByHost(graph.inventory.pages);
  const textsOn = graph.recordsByHost(graph.inventory.files.filter((file) => isParsedText(graph.crawl, file)));
  for (const [origin, requests] of byOrigin) {
    const home = addresses.find(`http://${origin}`);
    const assetsOfHome = new Set(home === NONE ? [] : addresses.assets(home));
    const pages = pagesOn.get(origin);
    // Within a host a browser sends the whole URL, so there it means the home page. On a host with no pages, whatever
    // names a file is what asked for it.
    const hasKnownUser = (file: number): boolean =>
      pages ? assetsOfHome.has(file) && hostRootOf(addresses.text(file)) === origin : graph.isNamed[file] === 1;
    const unexplained = requests.filter((request) => !hasKnownUser(records.address(request)));
    const users = pages ?? textsOn.get(origin);
    if (users) graph.addTimeline(new Timeline(records, users, unexplained, { loadingTime, trustsOrder: false }));
  }
}
