import { describe, expect, test } from "@jest/globals";
import { createExtractor } from "../../src/features/extract.js";
import { UsageError } from "../../src/run/errors.js";
import { extract, FOLDER, PAGE, tokens } from "./pages.js";

const HTML = `<title>The School of Chemistry</title>
  <link rel=stylesheet href=Site.css><link rel=next href=two><script src=/app.js></script><style>p { color: red }</style>
  <h1><a name=Top></a><b>A</b>cids</h1><p>acids and bases<br>salts<script>hidden()</script><!-- hidden -->
  <noscript>hidden</noscript><template>hidden</template><img src=logo.png alt=hidden><img src=logo.png>
  <a href=Staff.html#a></a><a href=staff.html></a><a href=#top></a><a href="MAILTO:Office@example.org?subject=x"></a>`;

describe("the paper's groups", () => {
  test.each([
    ["hyperlinks", { [`${FOLDER}staff.html`]: 2 }],
    ["images", { [`${FOLDER}logo.png`]: 2 }],
    ["mailto", { "office@example.org": 1 }],
    ["anchors", { top: 2 }],
    ["resources", { [`${FOLDER}site.css`]: 1, [`${FOLDER}two`]: 1 }],
    ["scripts", { "http://example.org/app.js": 1 }],
    ["title", { school: 1, chemistry: 1 }],
    ["text", { acids: 2, bases: 1, salts: 1 }],
  ])("%s", async (group, counts) => {
    expect(await tokens(group, HTML)).toEqual(counts);
  });

  test("url is the paper's example, and keeps stop words", async () => {
    expect(await tokens("url", "", { url: "http://news.bbc.co.uk" })).toEqual({ news: 1, bbc: 1, co: 1, uk: 1 });
    expect(await tokens("url", "", { url: "https://a.a/the_caf%C3%A9" })).toEqual({ a: 2, the: 1, café: 1 });
  });

  test("only those asked for are given", async () => {
    expect([...(await extract(HTML, { groups: ["url", "images"] })).groups.keys()]).toEqual(["url", "images"]);
  });
});

describe("words", () => {
  test.each([
    ["Химия, ΧΗΜΕΊΑ — كيمياء", ["химия", "χημεία", "كيمياء"]],
    ["रसायन विज्ञान", ["रसायन", "विज्ञान"]],
    ["北京大学。東京タワー", ["北京", "大学", "東京タワー"]],
    ["chem&shy;istry&nbsp;caf&eacute; cafe\u0301", ["chemistry", "café"]],
    ["constructor __proto__", ["constructor", "proto"]],
  ])("of %s", async (html, words) => {
    expect(Object.keys(await tokens("text", html))).toEqual(words);
  });

  test.each([
    ["en", "the connections connected", { connect: 2 }],
    ["de", "die Katzen und Katze", { katz: 2 }],
    ["fr", "les maisons et la maison", { maison: 2 }],
  ])("are stemmed in %s", async (language, html, counts) => {
    expect(await tokens("text", html, { language, stem: true })).toEqual(counts);
  });

  test.each("de en es fr id it ja nl no pt ru sv uk".split(" "))(
    "%s has a stemmer that takes any script",
    async (language) => {
      expect(Object.keys(await tokens("text", "xqz 4711 кшщ 猫", { language, stem: true }))).toHaveLength(4);
    },
  );

  test("a language without a list or a stemmer is refused, and the others are named", async () => {
    await expect(extract("", { language: "xx" })).rejects.toThrow(/no stop list for the language "xx".* de, en, /);
    await expect(extract("", { language: "pl", stem: true })).rejects.toThrow(UsageError);
    expect(await tokens("text", "oraz chemia", { language: "pl" })).toEqual({ chemia: 1 });
  });
});

describe("a user's groups", () => {
  const html = "<nav><a href=A>Home</a><a href=b>Staff</a></nav><div>acids<div>and <b>b</b>ases<style>x{}</style>";

  test.each([
    ["nav a", { [`${FOLDER}a`]: 1, [`${FOLDER}b`]: 1 }],
    ["div", { acids: 1, bases: 1 }],
    ["footer", {}],
  ])("by the selector %s", async (own, counts) => {
    expect(await tokens("own", html, { selectors: { own } })).toEqual(counts);
  });

  test.each(["a[", "a:nonsense", " "])("the selector %j is refused", async (own) => {
    await expect(tokens("own", html, { selectors: { own } })).rejects.toThrow(UsageError);
  });

  test("by function", async () => {
    const extractor = await createExtractor(
      { groups: ["own"] },
      new Map([["own", (page) => [page.url, ...page.html]]]),
    );
    const { groups } = extractor(PAGE, Buffer.from("aba"), undefined, () => undefined);
    expect(Object.fromEntries(groups.get("own")!)).toEqual({ [PAGE]: 1, a: 2, b: 1 });
  });

  test("a name that is unknown or taken is refused", async () => {
    await expect(extract("", { groups: ["colour"] })).rejects.toThrow(/no feature group "colour"/);
    await expect(tokens("title", "", { selectors: { title: "h1" } })).rejects.toThrow(/already/);
  });
});
