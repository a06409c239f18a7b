import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { diff } from "../../src/index.js";
import { revisit } from "../support/carve.js";
import { CLUB, clubContents, clubPages, diffOf, prose, without } from "../support/club.js";
import { scratchFolder } from "../support/scratch.js";
import { describeShared, SHARED } from "../support/shared.js";
import { urlOf, withField } from "../support/sites.js";
import { redirect, response, warcFile } from "../support/warc.js";

const CONTENTS = clubContents();
const OLD = clubPages(CONTENTS);
const [PAGE, NEW_PAGE] = ["page-3.html", "boats/new.html"];
const NOTHING = { added: [], removed: [], changed: [], moved: [], notCrawled: [] };
const MOVE = { ...NOTHING, moved: [{ from: CLUB + PAGE, to: CLUB + NEW_PAGE }] };

const movedWith = (content: string) => clubPages({ ...without(CONTENTS, PAGE), [NEW_PAGE]: content });
/** The page is still in the menu. */
const stillLinked = (...answer: Buffer[]) => [...OLD.filter((page) => urlOf(page) !== CLUB + PAGE), ...answer];

test("a crawl is the same as itself", async () => {
  const file = warcFile(OLD);
  expect((await diff(file, file)).sites).toMatchObject([{ ...NOTHING, status: "same", unchanged: 12, review: [] }]);
});

test.each([
  ["a move with no redirect", movedWith(CONTENTS[PAGE]), { ...MOVE, movedAndChanged: [] }],
  ["a move with an edit", movedWith(`${CONTENTS[PAGE]} Bye.`), { ...MOVE, movedAndChanged: [CLUB + NEW_PAGE] }],
  ["a redirect to new text", [...movedWith(prose(99)), redirect(CLUB + PAGE, CLUB + NEW_PAGE)], MOVE],
  [
    "a stub that refreshes",
    [...movedWith(CONTENTS[PAGE]), response(CLUB + PAGE, `<meta http-equiv="refresh" content="0;url=/${NEW_PAGE}">`)],
    MOVE,
  ],
  [
    "one page gone and another come",
    movedWith(prose(99)),
    { ...NOTHING, added: [CLUB + NEW_PAGE], removed: [CLUB + PAGE] },
  ],
  ["a redirect to the home page", stillLinked(redirect(CLUB + PAGE, CLUB)), { ...NOTHING, removed: [CLUB + PAGE] }],
  [
    "a 404",
    stillLinked(response(CLUB + PAGE, "No", { status: "404 Not Found" })),
    { ...NOTHING, removed: [CLUB + PAGE] },
  ],
  [
    "a 503",
    stillLinked(response(CLUB + PAGE, "Later", { status: "503 Busy" })),
    { ...NOTHING, notCrawled: [CLUB + PAGE] },
  ],
  ["a link that was not followed", stillLinked(), { ...NOTHING, notCrawled: [CLUB + PAGE] }],
])("%s", async (_, after, expected) => {
  expect((await diffOf(OLD, after)).site).toMatchObject({ ...expected, status: "changed", unchanged: 11, review: [] });
});

test("what only a missed page leads to was not crawled either", async () => {
  const contents = { ...CONTENTS, [PAGE]: '<a href="/deep.html">More</a>', "deep.html": prose(99) };
  const before = clubPages(contents, { menu: Object.keys(CONTENTS) });
  expect((await diffOf(before, stillLinked())).site).toMatchObject({
    removed: [],
    notCrawled: [`${CLUB}deep.html`, CLUB + PAGE],
  });
});

test("pages that all redirect to copies of a log-in page have not moved", async () => {
  const walled = OLD.slice(1).flatMap((page, at) => [
    redirect(urlOf(page), `${CLUB}login?next=${at}`),
    ...clubPages({ [`login?next=${at}`]: "Please log in." }, { menu: Object.keys(CONTENTS) }),
  ]);
  const { site, codes } = await diffOf(OLD, [OLD[0], ...walled]);
  expect([site.moved, site.removed.length, codes]).toEqual([[], 11, ["shrunk"]]);
});

test("a bot check in the home page's place needs a look", async () => {
  const check = response(CLUB, "<title>One moment</title>We are checking your browser.");
  expect((await diffOf(OLD, [check, ...OLD.slice(1)], { method: "host" })).codes).toEqual(["no-site"]);
});

test("a site that moves house has moved every page, and needs no look", async () => {
  const root = "https://www.rowing.example/";
  const { site } = await diffOf(OLD, [redirect(CLUB, root), ...clubPages(CONTENTS, { root, isOld: true })]);
  expect(site).toMatchObject({ added: [], removed: [], review: [] });
  expect(site.moved.map(({ from }) => from.replace(CLUB, root))).toEqual(site.moved.map(({ to }) => to));
  expect(site.moved).toHaveLength(12);
});

test("a site is not gone because its home page failed", async () => {
  const { site, codes } = await diffOf(OLD, [response(CLUB, "Oops", { status: "500 Error" }), ...OLD.slice(1)]);
  expect(site).toMatchObject({ status: "changed", notCrawled: [CLUB], removed: [], unchanged: 11 });
  expect(codes).toEqual(["no-site"]);
});

test("sites that are gone, replaced, shrunk or new come first, by seeds and with none", async () => {
  const site = (name: string, contents = CONTENTS, title = name) =>
    clubPages(contents, { root: `http://${name}.example/`, name: title });
  const other = Object.fromEntries(Object.keys(CONTENTS).map((path, at) => [path, prose(70 + at)]));
  const before = ["same", "edited", "shrunk", "replaced", "gone"].flatMap((name) => site(name));
  const after = [
    ...site("same"),
    ...site("edited", { ...CONTENTS, [PAGE]: prose(99) }),
    ...site("shrunk", clubContents(4)),
    ...site("replaced", other, "Casino"),
    ...site("new"),
  ];
  const seeds = ["same", "edited", "new", "shrunk", "replaced", "gone"].map((name) => `http://${name}.example/`);
  for (const options of [{ seeds }, { seeds: [], allSites: true }]) {
    const rows = (await diffOf(before, after, options)).sites.map(({ seed, status, review }) =>
      [new URL(seed).host.split(".")[0], status, ...review.map(({ code }) => code)].join(" "),
    );
    expect(rows.slice(0, 3).sort()).toEqual([
      "gone gone no-site",
      "replaced changed replaced",
      "shrunk changed shrunk",
    ]);
    expect(rows.slice(3)).toEqual(["new new", "edited changed", "same same"]);
  }
});

test("a seed that neither crawl has is a failure, and the rest goes on", async () => {
  const { sites, failedSeeds } = await diffOf(OLD, OLD, { seeds: [CLUB, "http://nowhere.example/"] });
  expect([sites.length, failedSeeds.map(({ code }) => code)]).toEqual([1, ["seed-not-found"]]);
});

test("crawls in the wrong order get a warning, and so do two that are given as one", async () => {
  const later = OLD.map((page) => withField(page, "WARC-Date", "2024-06-01T00:00:00Z"));
  expect((await diffOf(later, OLD)).warnings.map(({ code }) => code)).toEqual(["new-is-older"]);
  expect((await diffOf(OLD, [...OLD, ...later])).warnings).toMatchObject([{ code: "several-crawls", seed: CLUB }]);
});

test("two crawls that are deduplicated against a third are compared as far as can be, and fully with it", async () => {
  const edited = clubPages({ ...CONTENTS, [PAGE]: prose(99) });
  const second = OLD.map((page) => revisit(urlOf(page), page));
  const third = second.with(3, withField(edited[3], "WARC-Date", "2024-07-01T00:00:00Z"));
  const alone = await diffOf(second, third, { method: "host" });
  expect(alone.site).toMatchObject({ ...NOTHING, notCompared: [CLUB + PAGE], unchanged: 11 });
  expect(alone.codes).toEqual(["missing-originals"]);
  const { site, warnings } = await diffOf(second, third, { originals: [warcFile(OLD)] });
  expect({ ...site, warnings }).toMatchObject({ changed: [CLUB + PAGE], unchanged: 11, review: [], warnings: [] });
});

test("any mix of changes is told apart, deduplicated or not, and with an index or without", async () => {
  const fates = fc.array(fc.constantFrom("kept", "kept", "removed", "changed", "moved"), {
    minLength: 11,
    maxLength: 11,
  });
  await fc.assert(
    fc.asyncProperty(fates, fc.boolean(), async (chosen, isDeduplicated) => {
      const paths = (fate: string) => Object.keys(CONTENTS).filter((_, at) => chosen[at - 1] === fate);
      const contents = {
        ...without(CONTENTS, ...paths("removed"), ...paths("moved")),
        ...Object.fromEntries(paths("changed").map((path, at) => [path, `${CONTENTS[path]}<p>${prose(300 + at)}`])),
        ...Object.fromEntries(paths("moved").map((path) => [`old/${path}`, CONTENTS[path]])),
      };
      const [before, pages] = [CONTENTS, contents].map((each) => clubPages(each, { menu: [""] }));
      const bodyOf = (page: Buffer) => page.toString().split("<title>")[1];
      const after = pages.map((page) => {
        const original = isDeduplicated && before.find((other) => bodyOf(other) === bodyOf(page));
        return original ? revisit(urlOf(page), original) : page;
      });
      const [files, index] = [[warcFile(before), warcFile(after)] as const, scratchFolder()];
      const options = { seeds: [CLUB], method: "host" } as const;
      const result = await diff(...files, options);
      const urls = (fate: string) =>
        paths(fate)
          .map((path) => CLUB + path)
          .sort();
      expect(result.sites[0]).toMatchObject({
        added: [],
        removed: urls("removed"),
        changed: urls("changed"),
        moved: urls("moved").map((from) => ({ from, to: from.replace(CLUB, `${CLUB}old/`) })),
        unchanged: paths("kept").length + 1,
      });
      for (let run = 0; run < 2; run++) expect(await diff(...files, { ...options, index })).toEqual(result);
    }),
    { seed: 13, numRuns: 12 },
  );
});

describeShared("two real crawls, a month apart", () => {
  test("agree with the list of what was done to their sites", async () => {
    const [before, after] = ["campus-1", "campus-2"].map((name) => join(SHARED, "recrawls", name));
    const done = JSON.parse(readFileSync(join(after, "changes.json"), "utf8"));
    const { sites } = await diff(before, after, { allSites: true });
    const parked = sites.find(({ seed }) => seed === done.parked[0].site)!;
    expect(parked.review.map(({ code }) => code)).toEqual(["no-site", "replaced", "shrunk"]);
    const others = sites.filter((site) => site !== parked && site.status !== "new");
    const found = (list: "added" | "removed" | "changed" | "notCrawled") => others.flatMap((site) => site[list]).sort();
    const urls = (entries: { url: string }[]) => entries.map(({ url }) => url).sort();
    const moves = (list: { from: string; to: string }[]) => list.map(({ from, to }) => `${from} ${to}`).sort();
    expect(found("added")).toEqual(done.added.sort());
    expect(found("removed")).toEqual(urls(done.removed));
    expect(found("changed")).toEqual(urls(done.edited));
    expect(found("notCrawled")).toEqual([]);
    expect(moves(others.flatMap(({ moved }) => moved))).toEqual(moves(done.moved));
  }, 60_000);
});
