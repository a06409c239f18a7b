import { expect, test } from "@jest/globals";
import { admits, crawlOf, WWW } from "./support.js";

const siteAt = (path: string) => crawlOf([`${WWW}/home/`, WWW + path], [`${WWW}/`, `${WWW}/v?other`, `${WWW}/x/`]);

// The second column is from Browsertrix Crawler 1.14.1's own normalizeUrl.
test.each([
  ["/%7Ejoe/", "/~joe/"],
  ["/a%28b%29/", "/a(b)/"],
  ["/x//y/", "/x/y/"],
  ["/v?utm_source=n&b=2&a=1", "/v?a=1&b=2"],
  ["/v?q=a%2Fb+c&flag", "/v?flag&q=a%2Fb+c"],
  ["/100%/%7Ea/", "/100%/%7Ea/"],
])("Browsertrix matches %s as %s", async (captured, matched) => {
  const { config, trial } = await siteAt(captured).scope("browsertrix");
  expect(admits("browsertrix", config)(WWW + matched)).toBe(true);
  expect(trial).toMatchObject({ missed: [], wronglyAdmitted: [] });
});

test("Browsertrix cannot tell apart what it normalises alike, and the trial says so", async () => {
  const { trial } = await crawlOf([`${WWW}/x/y`], [`${WWW}/x//y`]).scope("browsertrix");
  expect(trial.wronglyAdmitted).toEqual([`${WWW}/x//y`]);
});

test("for Browsertrix, a caret matches escaped or not", async () => {
  const urls = [`${WWW}/a^b/`, `${WWW}/a%5Eb/`];
  expect(urls.filter(admits("browsertrix", (await siteAt("/a^b/").scope("browsertrix")).config))).toEqual(urls);
});

// The second column is from webarchive-commons' UsableURIFactory and SurtPrefixSet.getCandidateSurt.
test.each([
  ["/a[1]^b/", "/a%5b1%5d%5eb/"],
  ["/%7Ejoe//A(b)|{c}`/", "/%7ejoe//a(b)|%7bc%7d%60/"],
  ["/v?a[]=1^2&b={x}|it's", "/v?a[]=1^2&b={x}|it's"],
  // The same link, as wget requests it.
  ["/v?a[]=1%5E2&b=%7Bx%7D%7Cit's", "/v?a[]=1^2&b={x}|it's"],
])("Heritrix matches the link behind %s as %s", async (captured, matched) => {
  const near = WWW + captured.replace("it's", "other").replace(/\/$/, "-other/");
  const { config, trial } = await crawlOf([`${WWW}/home/`, WWW + captured], [`${WWW}/`, near]).scope("heritrix");
  expect(admits("heritrix", config)(WWW + matched)).toBe(true);
  expect(trial).toMatchObject({ missed: [], wronglyAdmitted: [] });
});
