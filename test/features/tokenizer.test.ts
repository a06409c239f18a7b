import { expect, test } from "@jest/globals";
import { load } from "cheerio";
import fc from "fast-check";
import { readMarkup } from "../../src/features/markup/read-markup.js";

/** Enough to reach every state of a tag, a comment and a raw element, and to end the page in each. */
const PIECES = ["<x", "<X ", "</x", "<style>", "</STYLE ", "<!--", "-->", "--!>", "<!", "<?", ..."<>>//==\"'- \nab"];

function scanned(html: string) {
  const tags: Record<string, string>[] = [];
  readMarkup(html, [
    {
      open(tag) {
        const names = Array.from({ length: tag.attributeCount }, (_, position) => tag.attributeName(position));
        if (tag.name === "x") tags.push(Object.fromEntries(names.map((name) => [name, tag.attribute(name)!])));
      },
    },
  ]);
  return tags;
}

test("broken markup gives the tags and attributes that a standard parser finds", () => {
  const markup = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(markup, (html) => {
      const elements = load(html)("x").toArray();
      expect(scanned(html)).toEqual(elements.map(({ attribs }) => ({ ...attribs })));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
