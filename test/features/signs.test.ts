import { expect, test } from "@jest/globals";
import { createExtractor } from "../../src/features/extract.js";

async function tokens(group: string, html: string) {
  const extract = await createExtractor({ groups: [group] });
  const { groups } = extract("http://club.example/docs/guide/one.html", Buffer.from(html), "utf-8", () => {});
  return [...groups.get(group)!.keys()].sort();
}

test("a template's marks leave out numbers, folders and versions", async () => {
  const html = `<meta name="Generator" content="Press 4"><link rel="stylesheet" href="/a/theme.css?v=2">
    <link rel="next" href="two.html"><body class="post-17 wide"><div id="menu"><a id="top"></a>`;
  expect(await tokens("template", html)).toEqual(["Press ", "body.post-", "div#menu", "theme.css"]);
});

test("only the opening of a page is taken for its template", async () => {
  const html = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => `<p class="${letter}">`).join("");
  expect(await tokens("template", html)).toHaveLength(12);
});

test.each([
  [["#text", "http://far.example/", "../index.html", "/"], ["club.example/docs/"]],
  [["/docs"], ["club.example/docs/"]],
  [["/doc", "two.html", "three.html", "/"], []],
])("the links %j give the home folder %j", async (links, expected) => {
  expect(await tokens("home-folder", links.map((href) => `<a href="${href}">`).join(""))).toEqual(expected);
});

test.each([
  ['<a href="/docs/">Home</a>', ["club.example/docs/"]],
  ['<a href="../start.html"> <span class="x">Startseite</span></a>', ["club.example/docs/start.html"]],
  [
    '<a href="/"><img src="/img/logo.svg"></a><a rel="home" href="/docs/">Docs</a>',
    ["club.example/", "club.example/docs/"],
  ],
  ['<a class="navbar-brand" href="/">Club</a>', ["club.example/"]],
  [
    '<a href="/loans">Home loans</a><a class="product-brand" href="/acme">Acme</a><a class="logout" href="/bye">Bye</a><a href="http://far.example/">Home</a>',
    [],
  ],
])("%s gives the home links %j", async (html, expected) => {
  expect(await tokens("home link", html)).toEqual(expected);
});

test("translations are read from hreflang", async () => {
  const html = '<link rel="alternate" hreflang="de" href="/de/eins.html"><link rel="alternate" href="/feed">';
  expect(await tokens("page translation", html)).toEqual(["http://club.example/de/eins.html"]);
});

test("a language is read without its region", async () => {
  expect(await tokens("page-language", '<html lang="DE-ch">')).toEqual(["de"]);
});
