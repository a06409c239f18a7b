// A small blog, and a way to take things out of it.
import { join } from "node:path";
import { remove, type RemoveOptions } from "../../src/index.js";
import { readArchive, SEED } from "../support/carve.js";
import { scratchFolder } from "../support/scratch.js";
import { response, warcFile } from "../support/warc.js";

export const ANN = `${SEED}people/ann/`;

export const STORY = [
  "Ann Müller left the laboratory in May, after what colleagues call “a long & bitter” quarrel over her notebooks.",
  "She now teaches glassblowing to the children of a fishing village near the northern border.",
];

const FOOTER = "The Department of Chemistry is a charity registered in England and Wales under the number 1234567.";

/** Its menu and footer have no markup that says so. */
export function blogPage(url: string, title: string, body = "", head = "", options = {}) {
  const menu = `<div><a href="${SEED}">Home</a> <a href="${SEED}about/">About the department and its long history</a></div>`;
  return response(
    url,
    `<!doctype html><html><head><title>${title} – Chemistry</title><link rel="stylesheet" href="${SEED}site.css">${head}</head>
    <body>${menu}<h1>${title}</h1>${body}<div>${FOOTER}</div></body></html>`,
    options,
  );
}

export const paragraphs = (lines: string[]) => lines.map((line) => `<p>${line.replace("&", "&amp;")}</p>`).join("");

/** The pages that every test has beside its own. */
export const REST = [
  blogPage(SEED, "Home", `<a href="${ANN}">Ann</a> <a href="news/">News</a>`),
  response(`${SEED}site.css`, "body { margin: 0 }", { mime: "text/css" }),
  ...["about", "news", "study", "contact"].map((name) =>
    blogPage(
      `${SEED}${name}/`,
      name,
      `<p>All that there is to say of ${name} is on this page, and nowhere else: ${name}.</p>`,
    ),
  ),
];

export async function takeDown(
  input: Buffer[] | string[],
  urls: string[],
  options: RemoveOptions = {},
  name = "out.warc.gz",
) {
  const inputs = typeof input[0] === "string" ? (input as string[]) : [warcFile(input as Buffer[])];
  const output = join(scratchFolder(), name);
  const result = await remove(inputs, { urls, output, ...options });
  const records = readArchive(output);
  return {
    result,
    inputs,
    output,
    info: records[0].block.toString(),
    copied: records.slice(1).map(({ bytes }) => bytes),
    reasons: Object.fromEntries(result.removed.map(({ url, reason }) => [url, reason])),
    copies: result.copies.map(({ url }) => url).sort(),
    codes: result.warnings.map(({ code }) => code),
  };
}
