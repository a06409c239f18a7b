import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { extract, inFolder, PAGE } from "./pages.js";

describe("links", () => {
  test("come in document order, each once, without fragments", async () => {
    const { links } = await extract(`<A HREF=b#x></A><area href='a?x=1&amp;y=2&copy=3'><a href=" b "><iframe src=c>`);
    expect(links).toEqual(inFolder("b", "a?x=1&y=2&copy=3", "c"));
  });

  test("leave out what names no document", async () => {
    const references = ["#top", "", "mailto:a@b.c", "JavaScript://x", "tel:1", "data:,x", "http://[", "news:comp.lang"];
    expect((await extract(references.map((href) => `<a href="${href}">`).join(""))).links).toEqual([]);
  });

  test("are not read from scripts, comments or text areas", async () => {
    const html = "<script>'<a href=a>'</script><!-- <a href=b> --><textarea><a href=c></textarea>";
    expect((await extract(html)).links).toEqual([]);
  });

  test("follow the first base", async () => {
    const { links } = await extract("<base target=x><base href=/new/><base href=/later/><a href=a>");
    expect(links).toEqual(["http://example.org/new/a"]);
  });

  test("include a frameset's frames and its fallback", async () => {
    const { links, assets } = await extract("<frameset><frame src=menu><noframes><a href=plain></noframes>");
    expect(links).toEqual(inFolder("menu", "plain"));
    expect(assets).toEqual(inFolder("menu"));
  });

  test("survive XHTML's empty script", async () => {
    expect((await extract(`<script src="s.js"/><a href="a"/>`)).links).toEqual(inFolder("a"));
  });

  test.each(["0;url=next", "5; URL = 'next'", '0.5, "next', "0 next"])("include the refresh %s", async (content) => {
    const page = await extract(`<meta http-equiv=Refresh content="${content.replace('"', "&quot;")}">`);
    expect([page.refresh, ...page.links]).toEqual(inFolder("next", "next"));
  });

  test.each(["<meta http-equiv=refresh content=30>", "<meta name=refresh content='0;url=a'>"])(
    "%s leads nowhere",
    async (html) => expect((await extract(html)).refresh).toBeNull(),
  );

  test("are resolved as URL does it, whatever pages came before", async () => {
    const piece = fc.constantFrom("a", "/", "..", ".", "?", ":", "\\", " ", "\t", "http:", "https://h.org");
    const reference = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));
    const base = fc.constantFrom("http://a.org/x/1", "http://a.org/x/2?q=/", "http://a.org/y/", "https://a.org/x/1");
    await fc.assert(
      fc.asyncProperty(reference, base, async (href, url) => {
        const target = URL.parse(href, url);
        fc.pre(href.trim() !== "" && target?.protocol.startsWith("http") === true);
        expect((await extract(`<a href="${href}">`, { url })).links).toEqual([target?.href]);
      }),
      { seed: 1, numRuns: 1500 },
    );
  });
});

describe("assets", () => {
  test.each([
    "<link rel='alternate StyleSheet' href=x.png>",
    "<link rel='shortcut icon' href=x.png>",
    "<link rel=modulepreload href=x.png>",
    "<link rel=prefetch href=x.png>",
    "<link rel=preload as=image imagesrcset='x.png 2x'>",
    "<script src=x.png></script>",
    "<img src='data:image/gif;base64,R0' data-src=x.png>",
    "<div data-bg='url(x.png)'>",
    "<picture><source data-srcset='x.png 400w'>",
    `<p style="background: url(&quot;x.png&quot;)">`,
    "<style>@import 'x.png';</style>",
    "<video poster=x.png>",
    "<audio><source src=x.png>",
    "<track src=x.png>",
    "<object data=x.png>",
    "<param name=movie value=x.png>",
    "<embed src=x.png>",
    "<input type=image src=x.png>",
    "<td background=x.png>",
    "<svg><use xlink:href='x.png#icon'/><use href=#own />",
    "<svg><image href=x.png />",
    "<noscript><img src=x.png></noscript>",
    "<iframe srcdoc='<img src=x.png>'></iframe>",
    "<!--[if IE]><script src=x.png></script><![endif]-->",
    "<meta property=og:image content=x.png>",
  ])("include %s", async (html) => {
    expect((await extract(html)).assets).toEqual(inFolder("x.png"));
  });

  test.each([
    "<a href=x.png>",
    "<link rel=canonical href=x>",
    "<link rel=next href=x>",
    "<link rel=prefetch href=next.html>",
    "<link rel=dns-prefetch href=//cdn.js>",
    "<img src=''>",
    "<div data-bg=dark data-lazy=true data-src='{{ photo.url }}'>",
    "<input name=url value=x.png>",
  ])("leave out %s", async (html) => {
    expect((await extract(html)).assets).toEqual([]);
  });

  test("split a srcset as the HTML standard does", async () => {
    const { assets } = await extract("<img srcset=' w_1,h_2/a.png 1x,b.png,, c.png 3x ,'>");
    expect(assets).toEqual(inFolder("w_1,h_2/a.png", "b.png", "c.png"));
  });
});

describe("the title", () => {
  test.each([
    ["<title>\n Acids &amp;\t<b>bases </title><title>Second</title>", "Acids & <b>bases"],
    ["<svg><title>Icon</title></svg><TITLE>Page</TITLE>", "Page"],
    ["<title> </title>", null],
    ["<title></title><title>Second</title>", "Second"],
    ["<title>Cut of", "Cut of"],
    ["<p>None", null],
  ])("of %j is %j", async (html, title) => {
    expect((await extract(html)).title).toBe(title);
  });
});

describe("charsets", () => {
  const latin = (html: string) => Buffer.from(html, "latin1");

  test.each([
    ["none, as UTF-8", Buffer.from("<title>café</title>"), undefined],
    ["the page's own", latin("<meta charset=iso-8859-1><title>café</title>"), undefined],
    ["HTTP's before the page's", latin("<meta charset=utf-8><title>café</title>"), "windows-1252"],
    ["UTF-8's mark before HTTP's", Buffer.from("\uFEFF<title>café</title>"), "windows-1252"],
    ["a byte-order mark before HTTP's", Buffer.from("\uFEFF<title>café</title>", "utf16le"), "utf-8"],
  ])("%s", async (_, body, charset) => {
    expect(await extract(body, { charset })).toMatchObject({ title: "café", warnings: [] });
  });

  test.each(["no-such-charset", "iso-2022-kr", "__proto__"])(
    "%s is a warning, and links are found",
    async (charset) => {
      expect(await extract("<a href=page.html>", { charset })).toMatchObject({
        links: [PAGE],
        warnings: ["unknown-charset"],
      });
    },
  );
});
