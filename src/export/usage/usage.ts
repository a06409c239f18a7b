import { NONE, type Crawl } from "../../crawl/crawl.js";
import { weaklyMemoised } from "../../run/collections.js";
import { rootOf } from "../../url/folders.js";
import type { Claim } from "./claims.js";
import type { Layout } from "./inventory.js";
import type { MentionedFiles } from "./mentions.js";
import { readRequests, type Requests } from "./requests.js";
import { shareScriptLoads } from "./script-loads.js";
import { placeStrays, type Strays } from "./strays.js";
import { Timeline } from "./timeline.js";
import { isScript, UseGraph, type Use } from "./use-graph.js";

/** Who uses each file of a crawl. Evidence adds up: one page's use of a file never cancels another's. */
export interface Usage {
  readonly layout: Layout;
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
  const { layout } = graph;
  const hasFiles = layout.files.length > 0;
  const requests = readRequests(crawl);
  for (const [page, files] of requests.byPageId) graph.addFetched(page, files, "notes");
  for (const users of hasFiles ? [layout.pages, layout.files] : []) {
    for (const user of users) {
      const files = crawl.addresses.guessed(user);
      if (files.length > 0) graph.addFetched(user, files, "notes");
    }
  }
  for (const [user, files] of requests.byReferrer) graph.addFetched(user, files, "request");
  if (hasFiles) graph.spread(layout.pages);
  narrowOrigins(graph, requests);
  const strays = placeStrays(graph, requests.loadingTime);
  return usageFrom(graph, strays, shareScriptLoads(graph));
}

/** Apart from `findUsage`, so that these closures keep only what they need alive. */
function usageFrom(
  { crawl, layout, mentions, unnamedUses, claims }: UseGraph,
  strays: Strays,
  scriptLoads: ReadonlyMap<string, number[]>,
): Usage {
  const canMention = layout.files.length > 0 || layout.fragments.length > 0;
  const mention = (files: number[], isGuess: boolean): Use => ({ files, evidence: "mention", isGuess, key: files });
  // A feed or a search index names the files of many pages, and a script or a page names its own.
  const isData = (user: number): boolean => layout.isFile(user) && !isScript(crawl, user);
  const mentionedBy = (user: number): Use[] => [
    mention(mentions.namedBy(user), isData(user)),
    ...(scriptLoads.size > 0 ? mentions.foldersOf(user) : []).map((folder) =>
      mention(scriptLoads.get(folder) ?? [], true),
    ),
  ];
  return {
    layout,
    mentions,
    strays,
    usesOf: (user) => [
      ...(canMention && crawl.addresses.mentions(user).length > 0 ? mentionedBy(user) : []),
      ...unnamedUses.of(user),
    ],
    claimOn: (file) => claims.on(file),
  };
}

/** A bare origin stands for the pages of that host that were open at the time, or if it has none, for its scripts. */
function narrowOrigins(graph: UseGraph, { byOrigin, loadingTime }: Requests): void {
  if (byOrigin.size === 0) return;
  const { addresses, records } = graph.crawl;
  const pagesOn = graph.capturesByRoot(graph.layout.pages);
  const textsOn = graph.capturesByRoot(graph.layout.files.filter((file) => graph.isText(file)));
  for (const [origin, requests] of byOrigin) {
    const home = addresses.find(`http://${origin}`);
    const ofHome = new Set(home === NONE ? [] : addresses.assets(home));
    const pages = pagesOn.get(origin);
    // Within a host, a browser sends the whole URL. And on a host of files, what names a file is what asked for it.
    const isExplained = (file: number): boolean =>
      pages ? ofHome.has(file) && rootOf(addresses.text(file)) === origin : graph.isNamed[file] === 1;
    const open = requests.filter((request) => !isExplained(records.address(request)));
    const users = pages ?? textsOn.get(origin);
    if (users) graph.addTimeline(new Timeline(records, users, open, { loadingTime, trustsOrder: false }));
  }
}
