import { truncateSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import Papa from "papaparse";
import { readLabels } from "../../src/labels/labels.js";
import { readSeeds } from "../../src/labels/read.js";
import { MAX_LINE_LENGTH, MAX_LIST_BYTES } from "../../src/labels/text.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";

const [A, B, C] = ["http://a.example/", "http://a.example/map?at=1,0", "http://b.example/é"];
const CLEAN = `url,label\n${A},in\n"${B}",out\n${C},in\n`;

async function labelsIn(content: string | Buffer) {
  const { bySeed } = await readLabels(scratchFile("labels.csv", content));
  return bySeed.get("")!.map(({ url, inside }) => [url, inside]);
}

describe("a table gives the clean file's labels", () => {
  test.each<[string, string | Buffer]>([
    ["as it is", CLEAN],
    ["with semicolons", `url;label\n${A};in\n${B};out\n${C};in`],
    ["with tabs", `url\tlabel\n${A}\tin\n${B}\tout\n${C}\tin`],
    ["with spaces alone", `${A}   in\n${B} out\n${C}  in`],
    ["with a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
    ["with CR", CLEAN.replaceAll("\n", "\r")],
    ["in UTF-16LE", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["in UTF-16BE", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
    ["under titles", `sep=,\nLabels; May, 2024\nSeed:,${A}\n\n${CLEAN}`],
    ["under a title that names a column", `URLs\n${CLEAN}`],
    ["under a title with markup", `<meta charset="koi8-r">\n${CLEAN}`],
    ["in other case, with spaces", ` URL , Label \n ${A} , IN\n "${B}" ,Out \n${C},\u00a0In.`],
    ["with empty rows and comments", `\n,,\nurl,label\n\n${A},in\n,\n# checked\n"${B}",out\n${C},in\n,,\n`],
    ["with more columns in another order", `#,label,note,url\n1,in,"two\nlines",${A}\n2,out,,"${B}"\n3,in,yes,${C}`],
    ["with no header", CLEAN.slice(10)],
    ["with no header, and semicolons", `${A};yes\n${B};no\n${C};yes`],
    ["with headings of its own", `Seite;Wert\n${A};1\n${B};0\n${C};1`],
    ["with a label column of another name", `url,class\n${A},target\n"${B}",noise\n${C},TRUE`],
    ["with a comma in a URL that is not quoted", CLEAN.replaceAll('"', "")],
    ["with no schemes", CLEAN.replaceAll("http://", "")],
    ["joined to itself", CLEAN + CLEAN],
    ["with a row left blank", `${CLEAN}http://c.example/,\n`],
  ])("%s", async (_, content) => {
    expect(await labelsIn(content)).toEqual([
      [A, true],
      [B, false],
      [C, true],
    ]);
  });

  test("whatever its separator, and whatever text stands beside the labels", async () => {
    const row = fc.record({ path: fc.stringMatching(/^[a-z,;|=]{0,9}$/), inside: fc.boolean(), title: fc.string() });
    const tables = fc.tuple(fc.array(row, { minLength: 1 }), fc.constantFrom(",", ";", "\t"));
    await fc.assert(
      fc.asyncProperty(tables, async ([rows, delimiter]) => {
        const data = rows.map(({ path, inside, title }, at) => [`${A}${path}${at}`, inside ? "in" : "out", title]);
        const text = Papa.unparse({ fields: ["url", "label", "title"], data }, { delimiter });
        expect(await labelsIn(text)).toEqual(data.map(([url, label]) => [url, label === "in"]));
      }),
      { seed: 1 },
    );
  });
});

describe("a list of URLs", () => {
  test.each([
    ["plain", `${A}\n${B}\n${C}\n`],
    ["under a title", `My seeds, 2024\n\n${A}\n${B}\n${C}`],
    ["under a header", `URL\n${A}\n${B}\n${C}`],
    ["from a spreadsheet", `${A},,\n"${B}",,\n,,\n${C},,`],
    ["with names", `name;seed\nFirst;${A}\nSecond;${B}\nThird;${C}`],
    ["with remarks and no header", `${A}, first\n${B}\n${C};the third`],
    ["in a code fence", `\`\`\`\n${A}\n${B}\n${C}\n\`\`\``],
    ["with repeats", `${A}\n${B}\nhttps://A.example/index.html\n${C}`],
    ["for Heritrix", `# seeds\n${A}\n${B}\n${C}\n+http://(example,a,)/\n-http://(example,a,)/x/`],
  ])("%s", async (_, content) => {
    expect(await readSeeds(scratchFile("seeds.txt", content))).toEqual([A, B, C]);
  });

  test("keeps the commas when every URL has one", async () => {
    expect(await labelsIn(`${A}a,b\n${A}c,d`)).toEqual([
      [`${A}a,b`, true],
      [`${A}c,d`, true],
    ]);
  });
});

describe("a refusal names its cause", () => {
  test.each<[string | Buffer, RegExp]>([
    [`url,label,note\n${A},in,"two\nlines"\n\n${C},maybe,`, /line 5: "maybe" is not a label/],
    [`url,label\n/about,in`, /line 2: "\/about" is not a URL/],
    [`url,label\n,in`, /line 2: the URL is missing/],
    [`url,label,label\n${A},in,out`, /line 1: two columns could hold the label/],
    [`url,label,note\n${A},in,"open\n${C},out,`, /line 2: a quote is never closed/],
    [`${CLEAN}https://a.example/index.html,out`, /is out on line 5, but in on line 2 as "http:\/\/a.example\/"/],
    ["url,label\n", /has no labels/],
    [Buffer.from("PK\x03\x04\0\0"), /is not a text file/],
    [`${A}\n${"x".repeat(MAX_LINE_LENGTH + 1)}`, /line 2, is over the limit/],
  ])("case %#", async (content, message) => {
    await expect(labelsIn(content)).rejects.toThrow(message);
  });

  test("for a file that is missing, a folder, or too large", async () => {
    const large = scratchFile("large.csv", "");
    truncateSync(large, MAX_LIST_BYTES + 1);
    await expect(readSeeds(large)).rejects.toThrow(/over the limit of 256 MiB/);
    await expect(readSeeds(`${large}.absent`)).rejects.toThrow(/no such file/);
    await expect(readSeeds(scratchFolder())).rejects.toThrow(/is a folder/);
  });
});
