import { describe, expect, test } from "@jest/globals";
import { detectorFor } from "../../../src/boundary/auto/auto.js";
import { buildTree, RULE_NAMES } from "../../../src/boundary/auto/tree.js";
import { loadCrawl } from "../../../src/crawl/load.js";
import { SIGN_GROUPS } from "../../../src/features/groups/signs.js";
import { detect, sites } from "../../../src/index.js";
import { runJob } from "../../../src/run/run.js";
import { warcFile } from "../../support/warc.js";
import { KINDS, type Kind } from "./kinds.js";
import { recordsOf, urlsOf } from "./sites.js";

const fileOf = (kind: Kind) => warcFile([...(kind.extra ?? []), ...kind.sites.flatMap(recordsOf)]);
const urlsIn = (site: { pages: { url: string }[] }) => site.pages.map(({ url }) => url).sort();

describe.each(Object.entries(KINDS))("%s", (_, kind) => {
  test("come apart into their sites, with no seed and from any", async () => {
    const file = fileOf(kind);
    const expected = kind.sites.map((site) => urlsOf(site));
    expect((await sites([file])).sites.map(urlsIn).sort()).toEqual(expected.toSorted());
    for (const urls of expected) {
      for (const seed of [urls[0], urls.at(-1)!]) {
        expect(urlsIn((await detect([file], { seeds: [seed] })).sites[0])).toEqual(urls);
      }
    }
  });
});

test("each rule changes the sites or the confidence of some kind", async () => {
  const unneeded = new Set(RULE_NAMES);
  for (const kind of Object.values(KINDS)) {
    const { crawl } = await runJob({}, async (run) => ({
      crawl: await loadCrawl([fileOf(kind)], { extraction: { groups: SIGN_GROUPS } }, run),
    }));
    const outcome = (without?: string) => {
      const boundaryOf = detectorFor(buildTree(crawl, without), []);
      return [...crawl.pages.inCrawlOrder]
        .map((page) => `${boundaryOf(page).inside} ${boundaryOf(page).confidence}`)
        .join();
    };
    const whole = outcome();
    for (const rule of unneeded) if (outcome(rule) !== whole) unneeded.delete(rule);
  }
  expect([...unneeded]).toEqual([]);
});
