import { createReadStream } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { load } from "cheerio";
import fc from "fast-check";
import english from "natural/lib/natural/util/stopwords.js";
import { WARCParser } from "warcio";
import { createExtractor } from "../../src/features/extract.js";
import { PAPER_GROUPS } from "../../src/features/page.js";
import { describeShared, SHARED } from "../support/shared.js";
import { PAGE } from "./pages.js";

const INLINE = `a, abbr, acronym, b, bdi, bdo, big, cite, code, data, del, dfn, em, font, i, ins, kbd, mark, nobr, s, samp,
  small, span, strike, strong, sub, sup, time, tt, u, var, wbr`;

/** The groups that depend on the markup, worked out the slow and obvious way from a browser's tree. */
function fromTree(url: string, html: string) {
  const $ = load(html, { scriptingEnabled: false });
  const values = (selector: string, name: string) =>
    Array.from($(`:is(${selector})[${name}]`), (node) => node.attribs[name].trim());
  const base = new URL(values("base", "href")[0] ?? "", url).href;
  const targets = (references: string[]) =>
    references
      .filter(Boolean)
      .map((reference) => URL.parse(reference, base)?.href.split("#")[0] ?? "")
      .filter((target) => /^\w+:\/\//.test(target));
  const words = (text: string) =>
    (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter(
      (word) => word.length <= 64 && !english.words.includes(word),
    );

  const hrefs = values("a, area", "href");
  const lists = {
    hyperlinks: targets(hrefs.filter((href) => !href.startsWith("#"))),
    images: targets(values("img", "src")),
    mailto: hrefs.filter((href) => /^mailto:/i.test(href)).map((href) => href.slice(7).split("?")[0]),
    anchors: [...hrefs.filter((href) => href.startsWith("#")).map((href) => href.slice(1)), ...values("a", "name")],
    resources: targets(values("link", "href")),
    scripts: targets(values("script", "src")),
    title: words($("title:not(svg *)").first().text()),
  };
  $("title, script, style, noscript, template, iframe").text("");
  $("body *").not(INLINE).prepend(" ").after(" ");
  return Object.entries({ ...lists, text: words($("body").text()) });
}

const extractor = await createExtractor({ groups: PAPER_GROUPS });

function expectSameGroups(url: string, html: string) {
  const { groups } = extractor(url, Buffer.from(html), "utf-8", () => undefined);
  for (const [name, expected] of fromTree(url, html)) {
    const found = [...groups.get(name)!].flatMap(([token, count]) => Array(count).fill(token));
    const lowered = expected.filter(Boolean).map((token) => token.toLowerCase());
    expect([url, name, found.sort()]).toEqual([url, name, lowered.sort()]);
  }
}

test("generated pages give the groups that cheerio gives", () => {
  const reference = fc.constantFrom(
    "a.html",
    "../B?x=1&amp;y",
    "/c#d",
    "#e",
    "//h.org/f",
    "mailto:G@h.org?s",
    "",
    " i ",
  );
  const quote = fc.constantFrom('"', "'");
  const link = fc
    .tuple(
      fc.constantFrom("a href", "A NAME", "area href", "img alt='>' src", "link href", "script src"),
      reference,
      quote,
    )
    .map(
      ([tag, value, mark]) =>
        `<${tag} = ${mark}${value}${mark}>${/^(a|script)\b/i.exec(tag)?.[0].replace(/.+/, "</$&>") ?? ""}`,
    )
    .filter((tag) => !tag.includes("NAME") || !tag.includes(" i "));
  const other = fc.constantFrom(
    ...["Acid", "the ", " Ürün", "&lt;b&gt;", "&eacute", " < 3", "<br>", "<p>", "<li>", "<b>x</b>", "<div>salt</div>"],
    ...["<!-- <a href=no> -->", "<script>'<img src=no>'</script>", "<style>p{}</style>", "<title>The Lab</title>"],
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(link, other), { size: "medium" }), (pieces) => {
      expectSameGroups(PAGE, `<!doctype html><body>${pieces.join("")}`);
    }),
    { seed: 1, numRuns: 60 },
  );
});

describeShared("real pages", () => {
  test.each(["cairo", "flask-cms", "gnome-gtk", "rust-nomicon-flat"])("of %s give them too", async (name) => {
    let compared = 0;
    for await (const record of new WARCParser(createReadStream(join(SHARED, "corpus", name, "crawl.warc.gz")))) {
      const { warcType, httpHeaders } = record;
      if (warcType !== "response" || !httpHeaders?.headers.get("content-type")?.includes("html")) continue;
      expectSameGroups(record.warcTargetURI!.replace(/^<|>$/g, ""), await record.contentText());
      if (++compared === 6) break;
    }
    expect(compared).toBe(6);
  });
});
