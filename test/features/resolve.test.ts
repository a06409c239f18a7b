import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { createExtractor } from "../../src/features/extract.js";
import { hostnameIn, plainFolderOf, resolvePlain } from "../../src/features/plain-url.js";
import { extract, inFolder } from "./pages.js";

const ORIGINS = ["http://h.org", "https://h.org", "http://a-1.b", "http://H.org", "http://h.org:80", "http://u@h.org"];
const ODD_ORIGINS = ["http://1.2", "http://h.0x1", "http://xn--a.org", "http://h.xn--a", "ftp://h.org", "//g.org"];
const PIECES = ["a", "b.html", "/", "/", "../", "./", ".", "..", "?", "%2e", "%2E", "%41", "http", "http:", "#"];

const character = fc.integer({ min: 0x21, max: 0x7e }).map((code) => String.fromCharCode(code));
const path = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 4 }, character), { maxLength: 6 })
  .map((pieces) => pieces.join(""));
const absolute = fc.tuple(fc.constantFrom(...ORIGINS, ...ODD_ORIGINS), path).map((parts) => parts.join("/"));
const base = fc.oneof(
  absolute,
  fc.constantFrom(
    "http://h.org/",
    "https://h.org/a/b/c",
    "http://h.org/a/b?c/d",
    "http://h.org/a/c",
    "http://g.org/a//",
  ),
);
const reference = fc.oneof(path, path, absolute);

test("a plain reference is resolved as URL.parse resolves it", () => {
  let plain = 0;
  fc.assert(
    fc.property(reference, base, (written, url) => {
      const folder = plainFolderOf(url);
      if (folder !== undefined) expect(folder).toBe(new URL(".", url).href);
      expect(hostnameIn(url)).toBe(URL.parse(url)?.hostname ?? "");
      const resolved = resolvePlain(written, folder);
      if (resolved === undefined) return;
      expect(resolved).toBe(new URL(written, folder && url).href);
      plain++;
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(plain).toBeGreaterThan(400);
});

test("a link gives the URL that URL.parse gives, whichever pages had it before", async () => {
  const extractor = await createExtractor({ groups: [] });
  const page = base.filter((url) => URL.canParse(url));
  fc.assert(
    fc.property(reference, fc.array(page, { minLength: 2, maxLength: 4 }), (written, urls) => {
      fc.pre(/^[^#]/.test(written));
      const html = Buffer.from(`<a href="${written.replaceAll("&", "&amp;").replaceAll('"', "&#34;")}">`);
      for (const url of [...urls, ...urls]) {
        const target = URL.parse(written.split("#")[0], url)?.href ?? "";
        const { links } = extractor(url, html, undefined, () => undefined);
        expect(links).toEqual(/^[^:]+:\/\//.test(target) ? [target] : []);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("the number sign of an entity starts no fragment", async () => {
  const { links } = await extract(`<a href="a&#47;b"><a href="a&#47;c"><a href="a&#35;d"><a href="a&amp;#e">`);
  expect(links).toEqual(inFolder("a/b", "a/c", "a", "a&"));
});

test("a query is escaped in its own page's encoding, whichever page had it before", async () => {
  const html = `<a href="a?&eacute;">`;
  expect((await extract(html)).links).toEqual(inFolder("a?%C3%A9"));
  expect((await extract(html, { charset: "latin1" })).links[0]).toBe(inFolder("a?%E9")[0]);
});
