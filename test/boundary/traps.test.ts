import { describe, expect, test } from "@jest/globals";
import { findTraps } from "../../src/boundary/traps.js";
import { loadCrawl } from "../../src/crawl/load.js";
import { range } from "../../src/run/matrix.js";
import { runJob } from "../../src/run/run.js";
import { response, warcFile } from "../support/warc.js";

const MONTHS = "January February March April May June July August September October November December".split(" ");

/** A title with no digits that no other number gives. */
const wordFor = (index: number) => String(index).replace(/\d/g, (digit) => "abcdefghij"[Number(digit)]);

async function trapsAmong(count: number, make: (index: number) => [path: string, title: string]) {
  return trapsIn(Array.from({ length: count }, (_, index) => make(index)).map(([path, title]) => linking(path, title)));
}

const linking = (path: string, title: string, links: string[] = []) =>
  response(
    `http://club.example${path}`,
    `<title>${title}</title>${links.map((link) => `<a href="${link}">x</a>`).join("")}`,
  );

async function trapsIn(records: Buffer[]) {
  const { traps } = await runJob({}, async (run) => {
    const crawl = await loadCrawl([warcFile(records)], { extraction: { groups: [] } }, run);
    return { traps: findTraps(crawl, range(crawl.pages.count)) };
  });
  return traps.map(({ pattern, kind, count }) => [pattern, kind, count]);
}

test.each([
  ["/events/YEAR/MONTH/", "club.example/events/*/*/"],
  ["/events?y=YEAR&m=MONTH", "club.example/events?y=*&m=*"],
])("the months at %s are a calendar", async (path, pattern) => {
  const month = (index: number) =>
    path.replace("YEAR", `${2000 + Math.floor(index / 12)}`).replace("MONTH", `${1 + (index % 12)}`);
  expect(await trapsAmong(300, (index) => [month(index), `${MONTHS[index % 12]} ${index}`])).toEqual([
    [pattern, "calendar", 300],
  ]);
});

test("a path is a trap from its third round", async () => {
  const traps = await trapsAmong(6, (index) => [`/${"a/b/".repeat(index)}`, wordFor(index)]);
  expect(traps).toEqual([["club.example/a/b/a/b/*", "repeating path", 3]]);
});

test("one page under many queries is a flood", async () => {
  const traps = await trapsAmong(120, (index) => [`/shop?sort=${wordFor(index)}`, "Shop"]);
  expect(traps).toEqual([["club.example/shop?sort=*", "flood", 120]]);
});

test.each<[string, number, (index: number) => [string, string]]>([
  ["dated posts", 200, (index) => [`/${1900 + index}/01/01/post.html`, wordFor(index)]],
  ["numbered pages with titles of their own", 200, (index) => [`/index.php?id=${index}`, wordFor(index)]],
  [
    "a few years of monthly archives",
    36,
    (index) => [`/${2020 + Math.floor(index / 12)}/${1 + (index % 12)}/`, "Archive"],
  ],
])("%s are no trap", async (_, count, make) => {
  expect(await trapsAmong(count, make)).toEqual([]);
});

describe("a long series of look-alike pages", () => {
  const months = Array.from({ length: 120 }, (_, index) => `/${2010 + Math.floor(index / 12)}/${1 + (index % 12)}/`);
  const chain = (more: (index: number) => string[]) =>
    months.map((path, index) => linking(path, "Archive", ["/", ...months.slice(index + 1, index + 2), ...more(index)]));

  test("is a trap if it only leads on to itself", async () => {
    expect(await trapsIn([linking("/", "Club", [months[0]]), ...chain(() => [])])).toEqual([
      ["club.example/*/*/", "calendar", 120],
    ]);
  });

  test("is a trap if it only leads to another", async () => {
    const logins = months.map((path) => linking(`/login?next=${path}`, "Log in"));
    const records = [linking("/", "Club"), ...logins, ...chain((index) => [`/login?next=${months[index]}`])];
    expect((await trapsIn(records)).map(([pattern]) => pattern).sort()).toEqual([
      "club.example/*/*/",
      "club.example/login?next=*",
    ]);
  });

  test("is none if the site lists it", async () => {
    expect(await trapsIn([linking("/", "Club", months), ...chain(() => [])])).toEqual([]);
  });

  test("is none if each month leads to a post of its own", async () => {
    const posts = months.map((_, index) => linking(`/${wordFor(index)}`, wordFor(index)));
    expect(await trapsIn([linking("/", "Club"), ...posts, ...chain((index) => [`/${wordFor(index)}`])])).toEqual([]);
  });
});
