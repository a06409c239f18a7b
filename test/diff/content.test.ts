import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { CLUB, clubContents, clubPages, diffOf, prose, type Contents, type Look } from "../support/club.js";

const CONTENTS = clubContents();
const PAGE = "page-3.html";
const numberOf = (path: string) => Number(/\d+/.exec(path)?.[0] ?? 0);

async function changedBetween(before: [Contents, Look], after: [Contents, Look]) {
  const { site } = await diffOf(clubPages(...before), clubPages(...after));
  return site.changed.map((url) => url.slice(CLUB.length));
}

const TEMPLATE_CHANGES: Record<string, [Look, Look]> = {
  "a new footer": [{}, { footer: () => "Made with care in Ely." }],
  "a date": [{ footer: () => "Updated 25 December 2026" }, { footer: () => "Updated 25 January 2027" }],
  "a token of each page's own": [
    { footer: (path) => `Request a${numberOf(path)}f took 0.${numberOf(path)} s` },
    { footer: (path) => `Request c${numberOf(path)}e took 1.${numberOf(path)} s` },
  ],
  "a side bar": [{ side: () => "<p>Regatta in May</p>" }, { side: () => "<p>Dinner in June</p><p>Regatta in May</p>" }],
  "a quotation that differs by page and by visit": [
    { side: (path) => `<h3>Quotation</h3><p>${prose(100 + numberOf(path)).slice(0, 40)}</p>` },
    { side: (path) => `<h3>Quotation</h3><p>${prose(200 + numberOf(path)).slice(0, 40)}</p>` },
  ],
  "the site's name": [{}, { name: "Boat Club" }],
};

describe.each([
  ["HTML5", false],
  ["tables", true],
])("in %s", (_, isOld) => {
  test.each(Object.entries(TEMPLATE_CHANGES))("%s changes no page, and hides no edit", async (_name, [a, b]) => {
    const edited = { ...CONTENTS, [PAGE]: `${CONTENTS[PAGE]}<p>Cancelled.</p>` };
    const { site } = await diffOf(clubPages(CONTENTS, { isOld, ...a }), clubPages(edited, { isOld, ...b }));
    expect(site).toMatchObject({ changed: [CLUB + PAGE], unchanged: 11, templateChanged: 11, review: [] });
  });

  test.each([
    ["a word", "<p>Open on Monday.</p>", "<p>Open on Friday.</p>", true],
    ["a number", "<table><tr><td>Fee<td>12</table>", "<table><tr><td>Fee<td>15</table>", true],
    ["a picture", '<img src="/a/boat.jpg">', '<img src="/a/oar.jpg">', true],
    ["text with no spaces", "<p>月曜日に開きます。</p>", "<p>金曜日に開きます。</p>", true],
    ["spaces and markup", "<p>Open on Monday.</p>", "<p class='x'>Open\n  on <b>Monday</b>.</p>", false],
    ["an entity", "<p>Caf&eacute; &amp; bar</p>", "<p>Café &#38; bar</p>", false],
    ["where a link leads", '<a href="/a">Rules</a>', '<a href="/b">Rules</a>', false],
    ["a picture from a script", '<img src="/image.php?id=12">', '<img src="/image.php?id=97">', true],
    ["a picture's folder", '<img src="/ann/large.jpg">', '<img src="/bob/large.jpg">', true],
    ["cells that swap", "<p>Monday<p>Open<p>Friday<p>Shut", "<p>Monday<p>Shut<p>Friday<p>Open", true],
    ["a picture's version", '<img src="/v1/boat.jpg?v=1">', '<img src="//cdn.example/v2/boat.jpg?v=2">', false],
    ["a form's token", '<input value="a1"><textarea>a</textarea>', '<input value="b2"><textarea>b</textarea>', false],
    ["a script", "<script>nonce = 1</script>", "<script>nonce = 2</script>", false],
  ])("%s", async (_name, a, b, isChange) => {
    const [before, after] = [a, b].map((html): [Contents, Look] => [
      { ...CONTENTS, [PAGE]: CONTENTS[PAGE] + html },
      { isOld },
    ]);
    expect(await changedBetween(before, after)).toEqual(isChange ? [PAGE] : []);
  });

  test("a hit counter on every page does not hide another number", async () => {
    const version = (hits: number, fee: number): [Contents, Look] => [
      { ...CONTENTS, [PAGE]: `<p>${fee}</p>` },
      { isOld, footer: () => String(hits) },
    ];
    expect(await changedBetween(version(1000, 12), version(2000, 15))).toEqual([PAGE]);
  });

  test("pages that are all rewritten have all changed", async () => {
    const rewritten = Object.fromEntries(Object.keys(CONTENTS).map((path) => [path, prose(50 + numberOf(path))]));
    expect(await changedBetween([CONTENTS, { isOld }], [rewritten, { isOld }])).toHaveLength(12);
  });

  test("a post that three listing pages announce changes them", async () => {
    const listings = ["", "page-1.html", "page-2.html"];
    const after = { ...CONTENTS, ...Object.fromEntries(listings.map((at) => [at, `<p>We won.</p>${CONTENTS[at]}`])) };
    expect(await changedBetween([CONTENTS, { isOld }], [after, { isOld }])).toEqual(listings);
  });

  test("a section's side bar changes none of its pages", async () => {
    const contents = clubContents(40);
    const look = (text: string): Look => ({ isOld, side: (path) => (numberOf(path) > 27 ? text : "") });
    expect(await changedBetween([contents, look("Coach: Ann")], [contents, look("Coach: Bea")])).toEqual([]);
  });

  test("a notice on a quarter of the pages changes them", async () => {
    const contents = clubContents(40);
    const cancelled = Object.entries(contents)
      .slice(30)
      .map(([path, html]) => [path, `${html}<p>Cancelled.</p>`]);
    const after = { ...contents, ...Object.fromEntries(cancelled) };
    expect(await changedBetween([contents, { isOld }], [after, { isOld }])).toHaveLength(10);
  });

  test("a new layout changes no page", async () => {
    const side = () => "<p>Regatta in May</p>";
    expect(await changedBetween([CONTENTS, { isOld, side }], [CONTENTS, { isOld: !isOld, side }])).toEqual([]);
  });

  test("just the edited pages have changed, whatever happens to the template", async () => {
    const edits = fc.subarray(Object.keys(CONTENTS), { maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(edits, fc.constantFrom(...Object.values(TEMPLATE_CHANGES)), async (paths, [a, b]) => {
        const edit = (path: string) => [path, CONTENTS[path].replace("Nobody", "Somebody")];
        const after = { ...CONTENTS, ...Object.fromEntries(paths.map(edit)) };
        expect(await changedBetween([CONTENTS, { isOld, ...a }], [after, { isOld, ...b }])).toEqual(paths.toSorted());
      }),
      { seed: 13, numRuns: 15 },
    );
  });
});

test.each(['<div class="content right-sidebar">', '<div class="sidebar"><main>', "<nav><main>"])(
  "%s does not make the content a margin",
  async (opening) => {
    const version = (link: string): [Contents, Look] => [
      { ...CONTENTS, [PAGE]: `${opening}<a href="a.pdf">${link}</a>` },
      { isOld: true },
    ];
    expect(await changedBetween(version("April"), version("May"))).toEqual([PAGE]);
  },
);

test("a site of one page has only its markup to tell a footer by", async () => {
  const version = (date: string): [Contents, Look] => [clubContents(1), { footer: () => date }];
  expect(await changedBetween(version("1 May"), version("3 June"))).toEqual([]);
});

test("a side bar that one page alone has is that page's own", async () => {
  const look = (room: string): Look => ({ side: (path) => (path === PAGE ? `Room ${room}` : "") });
  expect(await changedBetween([CONTENTS, look("A")], [CONTENTS, look("B")])).toEqual([PAGE]);
});

test("a link to the next post, on one page, is navigation", async () => {
  const after = { ...CONTENTS, [PAGE]: `${CONTENTS[PAGE]}<nav><a href="/page-4.html">Next: We won</a></nav>` };
  expect(await changedBetween([CONTENTS, {}], [after, {}])).toEqual([]);
});

test("paragraphs in another order are a change", async () => {
  const version = (html: string): [Contents, Look] => [{ ...CONTENTS, [PAGE]: html }, {}];
  expect(await changedBetween(version("<p>Ann<p>Bea"), version("<p>Bea<p>Ann"))).toEqual([PAGE]);
});
