// The page around every report, and what is left out of any text that goes into it.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { REPORT_ADVICE } from "../review/codes.js";
import type { Warning } from "../run/run.js";
import { VERSION } from "../run/version.js";

/** Each has a script in browser/ and a stylesheet in browser/styles/. */
type Bundle = "boundary" | "charts" | "diff" | "sites";

/** What scripts/bundle-reports.ts made of browser/. */
const BUNDLES = new URL("../../dist/report/bundles/", import.meta.url);

/** A longer title is cut short in the report. */
export const MAX_SHOWN_TITLE_LENGTH = 300;

/**
 * One HTML file that holds its own code, styles and data. Its policy lets the browser run that code and no other,
 * and fetch nothing at all. Inline styles are allowed because the charts set their own; they can load nothing either.
 */
export async function htmlPage(bundle: Bundle, title: string, data: object): Promise<string> {
  const [script, styles] = await Promise.all(
    ["js", "css"].map((extension) => readFile(new URL(`${bundle}.${extension}`, BUNDLES), "utf8")),
  );
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en" data-digest="${createHash("sha256").update(json).digest("hex")}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="sitecarve ${VERSION}">
<title>${title.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)} · sitecarve</title>
<style>${styles}</style>
</head>
<body>
<noscript>This report needs JavaScript. It runs only its own, and uses no network.</noscript>
<script type="application/json" id="data">${json}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}

/** A report is passed on, so it names files without their folders. */
export function reportedWarnings(warnings: readonly Warning[]): Warning[] {
  return withoutAdvice(warnings).map(({ file, ...warning }) => ({
    ...warning,
    ...(file !== undefined && { file: basename(file) }),
  }));
}

/** In the terminal, a doubtful boundary ends with advice to make a report. */
export function withoutAdvice<Item extends { message: string }>(items: readonly Item[]): Item[] {
  return items.map((item) =>
    item.message.endsWith(REPORT_ADVICE) ? { ...item, message: item.message.slice(0, -REPORT_ADVICE.length) } : item,
  );
}
