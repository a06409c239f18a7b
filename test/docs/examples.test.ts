import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { COMMANDS } from "../../src/cli/program.js";
import { CLI } from "../support/cli.js";
import { scratchFolder } from "../support/scratch.js";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];

/** A folder with the fixtures, in which sitecarve is installed. */
function readersFolder() {
  const folder = scratchFolder();
  cpSync("fixtures", join(folder, "fixtures"), { recursive: true });
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(resolve("."), join(folder, "node_modules/sitecarve"));
  writeFileSync(join(folder, "node_modules/.bin/sitecarve"), `#!/bin/sh\nexec node "${CLI}" "$@"\n`, { mode: 0o755 });
  return folder;
}

function expectToRun(language: string, code: string, cwd: string) {
  const env = { ...process.env, PATH: join(cwd, "node_modules/.bin") + delimiter + process.env.PATH };
  // The project's own npm scripts are run by .ci/run, and what needs Chromium by the browser tests.
  const [program, ...args] =
    language === "js"
      ? ["node", "--input-type=module", "-e", code]
      : ["bash", "-ec", code.replace(/^npm .*|.* --browser.*/gm, "")];
  const { status, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 28 });
  expect(status === 0 ? "ran" : `${code}\n${stderr}`).toBe("ran");
  expect(stderr).not.toMatch(/\[(unknown|bad)-option\]/);
}

describe.each(PAGES)("%s", (page) => {
  const text = readFileSync(page, "utf8");
  const examples = [...text.matchAll(/^```(sh|js)\n(.*?)^```/gms)];
  const links = [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);

  if (examples.length > 0) {
    test("every example runs", () => {
      const folder = readersFolder();
      for (const [, language, code] of examples) expectToRun(language, code, folder);
    }, 600_000);
  }

  if (links.length > 0) {
    test("every link leads to a file", () => {
      expect(links.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
    });
  }
});

test("the command reference is the one that `npm run docs` generates", () => {
  const { stdout } = spawnSync("node", ["--import", "tsx", "scripts/command-reference.ts"], { encoding: "utf8" });
  expect(readFileSync("docs/commands.md", "utf8")).toBe(stdout);
});

/** The files that the examples in --help speak of. */
const HELP_FILES = `
  cp -r fixtures/chemistry fixtures/history fixtures/chemistry/* fixtures/monthly/*.gz .
  mkdir crawl && cp crawl.warc.gz crawl/
  echo https://www.example.edu/chemistry/ > seeds.txt
  echo https://www.example.edu/chemistry/news/new-book-on-catalysis.html > takedown.txt`;

test.each(COMMANDS.map((command) => [command.name, command.examples] as const))(
  "the examples of %s --help run",
  (name, examples) => {
    const lines = examples.map(([line]) => line.replace("$0", "sitecarve"));
    const wacz = name === "filter" ? undefined : /\w+\.wacz/.exec(lines.join(" "))?.[0];
    const makeWacz = wacz ? `sitecarve filter crawl.warc.gz -o ${wacz}` : "";
    expectToRun("sh", [HELP_FILES, makeWacz, ...lines].join("\n"), readersFolder());
  },
  600_000,
);
