import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { MAX_SELECTOR_DEPTH } from "../../src/features/groups/selectors.js";
import { MAX_LIST_ENTRIES } from "../../src/features/lists.js";
import { PAPER_GROUPS } from "../../src/features/page.js";
import { MAX_TITLE_LENGTH } from "../../src/features/title-and-links.js";
import { MAX_URL_LENGTH } from "../../src/url/address.js";
import { extract, inFolder } from "./pages.js";

const repeated = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join("");

describe("a page past a limit", () => {
  test("loses a long URL alone, and a long data: URL is no fault", async () => {
    const long = "x".repeat(MAX_URL_LENGTH);
    expect(await extract(`<a href=${long}><a href=b>`)).toMatchObject({
      links: inFolder("b"),
      warnings: ["url-too-long"],
    });
    expect((await extract(`<img src="data:,${long}">`)).warnings).toEqual([]);
  });

  test("keeps the start of its title", async () => {
    const { title, warnings } = await extract(`<title>${"x".repeat(MAX_TITLE_LENGTH + 1)}`);
    expect([title?.length, warnings]).toEqual([MAX_TITLE_LENGTH, ["title-too-long"]]);
  });

  test("keeps its first links", async () => {
    const { links, warnings } = await extract(repeated(MAX_LIST_ENTRIES + 1, (index) => `<a href=${index}>`));
    expect([links.length, links[0], warnings]).toEqual([MAX_LIST_ENTRIES, ...inFolder("0"), ["too-many-tokens"]]);
  });

  test("cannot grow by way of a long base", async () => {
    const html = `<base href=/${"x".repeat(16_000)}/>${repeated(5000, (index) => `<a href=${index}>`)}`;
    const { links, warnings } = await extract(html);
    expect(links.length).toBeLessThanOrEqual(2000);
    expect(warnings).toEqual(["too-many-tokens"]);
  });

  test("is too deep for selectors, but not for the rest", async () => {
    const html = `${"<div>".repeat(MAX_SELECTOR_DEPTH)}<a href=a>`;
    const page = await extract(html, { groups: ["own"], selectors: { own: "a" } });
    expect([page.links, page.groups.get("own")?.size, page.warnings]).toEqual([inFolder("a"), 0, ["page-too-deep"]]);
  });
});

describe("an odd page", () => {
  // Each is long enough that quadratic time would not end.
  test.each([
    ["nested tags", "<div>".repeat(200_000)],
    ["one word beyond Latin-1", "ж".repeat(8_000_000)],
    ["combining marks", `a${"\u0301\u0323".repeat(500_000)}`],
    ["unspaced text", "化学".repeat(50_000)],
    ["attributes", `<param ${"value=a ".repeat(100_000)}>`],
    ["nested fallbacks", `${"<noframes>".repeat(100_000)}</noframes>`],
    ["spaces in a refresh", `<meta http-equiv=refresh content="0${" ".repeat(500_000)}">`],
    ["commas in a srcset", `<img srcset="${",".repeat(500_000)}">`],
    ["a lazy attribute", `<img data-src="${".".repeat(500_000)}">`],
    ["open CSS", `<style>${"url( /*".repeat(100_000)}</style>`],
  ])("with %s is read to its end", async (_, html) => {
    expect((await extract(`${html}<a href=last>`, { groups: PAPER_GROUPS })).links).toEqual(inFolder("last"));
  });

  test("cut at any byte gives the first of the whole page's links", async () => {
    const html = "<title>T</title><a href='a'/><!-- c --><style>p{}</style ><p>x &amp; y</p ><a href=b>";
    await fc.assert(
      fc.asyncProperty(fc.nat(html.length), async (length) => {
        const { links } = await extract(html.slice(0, length), { groups: PAPER_GROUPS });
        expect(links).toEqual(inFolder("a", "b").slice(0, links.length));
      }),
      { seed: 1 },
    );
  });
});
