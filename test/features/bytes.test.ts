import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { createExtractor } from "../../src/features/extract.js";
import { SIGN_GROUPS } from "../../src/features/groups/signs.js";
import { ByteCache } from "../../src/features/markup/byte-cache.js";
import { PageBytes } from "../../src/features/markup/page-bytes.js";
import { readMarkup } from "../../src/features/markup/read-markup.js";
import { PAPER_GROUPS } from "../../src/features/page.js";
import { extract, inFolder, PAGE, tokens } from "./pages.js";

const mixedText = fc.string({ unit: fc.constantFrom(..."ab<=; \u0001é¼ж化😀\ufeff"), maxLength: 30 });

describe("a source", () => {
  test("finds a byte where indexOf does", () => {
    fc.assert(
      fc.property(mixedText, fc.nat(40), fc.nat(40), (text, start, cut) => {
        const bytes = Buffer.from(text);
        const end = Math.max(0, bytes.length - cut);
        const at = bytes.subarray(0, end).indexOf("<", start);
        expect(new PageBytes(bytes).find("<".charCodeAt(0), start, end)).toBe(at < 0 ? end : at);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("gives the text of its stretches, in any order and however far apart", () => {
    const piece = fc.oneof(
      mixedText,
      fc.nat(3000).map((times) => `${times} `.repeat(times)),
    );
    fc.assert(
      fc.property(fc.array(piece, { minLength: 1 }), fc.array(fc.nat()), (pieces, picks) => {
        const source = new PageBytes(Buffer.from(pieces.join("")));
        const startOf = (index: number) => Buffer.byteLength(pieces.slice(0, index).join(""));
        for (const index of [...pieces.keys(), ...picks.map((pick) => pick % pieces.length)]) {
          expect(source.text(startOf(index), startOf(index + 1))).toBe(pieces[index]);
        }
      }),
      { seed: 1 },
    );
  });
});

test("a byte cache gives what was last set for the same bytes and scope, or nothing, even as it fills", () => {
  const step = fc.tuple(fc.string({ unit: fc.constantFrom("a", "\0"), maxLength: 6 }), fc.nat(1), fc.nat(3));
  let hits = 0;
  fc.assert(
    fc.property(fc.array(step, { maxLength: 200, size: "max" }), (steps) => {
      const cache = new ByteCache<number>(2048);
      const model = new Map<string, number>();
      steps.forEach(([key, scope, start], value) => {
        const place = [
          new PageBytes(Buffer.from(`${"x".repeat(start)}${key}y`)),
          start,
          start + key.length,
          scope,
        ] as const;
        const found = cache.get(...place);
        expect([model.get(scope + key), undefined]).toContain(found);
        if (found !== undefined) hits++;
        cache.set(...place, value, 0);
        model.set(scope + key, value);
      });
    }),
    { seed: 1, numRuns: 30 },
  );
  expect(hits).toBeGreaterThan(200);
});

describe("a pass", () => {
  test("reads more names than it can remember, long ones and those beyond ASCII", () => {
    const names = Array.from({ length: 3000 }, (_, at) => `X${at.toString(36)}${"É".repeat(at % 40)}`);
    const heard: string[] = [];
    const html = names.map((name) => `<${name} ${name}=1>`).join("");
    readMarkup(html + html, [{ open: (tag) => heard.push(`${tag.name} ${tag.attributeName(0)}`) }]);
    expect(heard).toEqual([...names, ...names].map((name) => `${name} ${name}`.toLowerCase()));
  });

  test("leaves a listener that is done alone until the end", () => {
    const heard = { done: 0, other: 0, ended: false };
    readMarkup("<p>x</p>".repeat(1000), [
      { open: () => heard.done++, isDone: () => heard.done >= 5, end: () => (heard.ended = true) },
      { open: () => heard.other++ },
    ]);
    expect(heard).toMatchObject({ other: 1000, ended: true });
    expect(heard.done).toBeGreaterThanOrEqual(5);
    expect(heard.done).toBeLessThan(100);
  });
});

describe("a page's bytes", () => {
  test("give the same features as UTF-8, with a byte-order mark, and as UTF-16", async () => {
    const extractor = await createExtractor({ groups: [...PAPER_GROUPS, ...SIGN_GROUPS] });
    const read = (body: Buffer) => extractor(PAGE, body, undefined, () => undefined);
    const piece = fc.constantFrom(
      ...["<title>", "</title>", "<a href=", "<p title=", "<script>", "</script>", "<!--", "-->", ...'<>"/ '],
      ...["é.png", "Главная", "化", "😀", "&eacute;", "\u00a0", "a"],
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
        const html = pieces.join("");
        const marked = [Buffer.from(`\ufeff${html}`), Buffer.from(`\ufeff${html}`, "utf16le")];
        expect(marked.map(read)).toEqual(Array(2).fill(read(Buffer.from(html))));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("are read with replacement characters where they are no UTF-8", async () => {
    const { title, links } = await extract(Buffer.from("<title>a\xc3</title><a href=\xff>", "latin1"));
    expect([title, links]).toEqual(["a\ufffd", inFolder("%EF%BF%BD")]);
  });

  test.each([0, 120, 250, 900])("obey the first charset, after %i spaces", async (spaces) => {
    const html = `${" ".repeat(spaces)}<meta charset=latin1><meta charset=utf-8><title>é`;
    expect((await extract(html)).title).toBe("Ã©");
  });

  test("mention other files in a script than in an attribute, where entities count", async () => {
    const written = "a&sol;b.png";
    expect((await extract(`<p title="${written}">`)).mentions).toEqual(["a/b.png"]);
    expect((await extract(`<script>${written}</script>`)).mentions).toEqual(["b.png"]);
  });

  test("show a home link in any script, inside other tags", async () => {
    const html = `<a href=/a/>Химия</a><a href=/b/>\u00a0<b><i>ГЛАВНАЯ</i></b></a><a href=/c/></a>Home<br>`;
    expect(await tokens("home link", html)).toEqual({ "example.org/b/": 1 });
  });
});
