// Regenerates the tables in docs/method.md: npm run accuracy -- [--ablate | --methods] [--neighbours FILE] DATASET...
//
// The file of neighbours has tabs between the columns dataset, seed and prefixes, and a header.
import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { RULE_NAMES } from "../dist/boundary/auto/tree.js";
import { DOUBTFUL_BELOW } from "../dist/boundary/boundary.js";
import { openDatasets } from "../dist/evaluate/compare/dataset.js";
import { groupBy } from "../dist/run/collections.js";
import {
  answersOn,
  byHash,
  loadLabelled,
  SEED_KINDS,
  type Answer,
  type LabelledCrawl,
  type Neighbour,
} from "./accuracy/answers.js";
import { methodTable } from "./accuracy/methods.js";

const PAGE = new URL("../docs/method.md", import.meta.url);
const [WRONG, OFFERED, RIGHT] = [0.9, 0.95, 0.99];
const BANDS = [0.9, 0.8, DOUBTFUL_BELOW, 0];

const isWrong = ({ f1 }: Answer): boolean => f1 < WRONG;
const isWarned = ({ confidence }: Answer): boolean => confidence < DOUBTFUL_BELOW;
const isSilentMiss = (answer: Answer): boolean => isWrong(answer) && !isWarned(answer);
const share = (answers: Answer[], test: (answer: Answer) => boolean): string =>
  `${answers.filter(test).length} of ${answers.length}`;

function meanF1(answers: Answer[]): string {
  return answers.length === 0 ? "–" : (answers.reduce((sum, { f1 }) => sum + f1, 0) / answers.length).toFixed(3);
}

/** A quarter of the data sets, by whole organisations in the order of a hash. A name's first word is its organisation. */
function heldOut(names: string[]): Set<string> {
  const organisations = [...groupBy(names, (name) => name.split("-")[0])].sort(([a], [b]) => byHash(a, b));
  const chosen = new Set<string>();
  for (const [, sets] of organisations) if (chosen.size * 4 < names.length) for (const name of sets) chosen.add(name);
  return chosen;
}

function accuracyTable(crawls: LabelledCrawl[], answers: Answer[]): string[][] {
  const apart = heldOut(crawls.map(({ name }) => name));
  const columns = [
    answers.filter(({ dataset }) => !apart.has(dataset)),
    answers.filter(({ dataset }) => apart.has(dataset)),
    answers,
  ];
  const row = (title: string, figure: (some: Answer[]) => string): string[] => [title, ...columns.map(figure)];
  return [
    ["Measure", `${crawls.length - apart.size} crawls used in development`, `${apart.size} held out`, "All"],
    ...SEED_KINDS.map((kind) =>
      row(`Mean F1, ${kind} seeds`, (some) => meanF1(some.filter((answer) => answer.kind === kind))),
    ),
    row("Wrong", (some) => share(some, isWrong)),
    row("Wrong, with no warning", (some) => share(some, isSilentMiss)),
    row("Right answers with a warning", (some) =>
      share(
        some.filter(({ f1 }) => f1 >= RIGHT),
        isWarned,
      ),
    ),
    row("F1 of 0.95 or more from the answer or its first three alternatives", (some) =>
      share(some, ({ offeredF1 }) => offeredF1 >= OFFERED),
    ),
  ];
}

function confidenceTable(answers: Answer[]): string[][] {
  const rows = BANDS.map((floor, index) => {
    const ceiling = index === 0 ? 1 : BANDS[index - 1];
    const band = answers.filter(({ confidence }) => confidence >= floor && confidence < ceiling);
    const title = floor === 0 ? `Under ${ceiling}: a warning` : `${floor} to ${(ceiling - 0.01).toFixed(2)}`;
    return [title, share(band, (answer) => !isWrong(answer)), meanF1(band)];
  });
  return [["Confidence", "Answers with F1 of 0.9 or more", "Mean F1"], ...rows];
}

function ablationTable(crawls: LabelledCrawl[], all: Answer[]): string[][] {
  const rows = RULE_NAMES.map((rule) => {
    const answers = crawls.flatMap((crawl) => answersOn(crawl, rule));
    const changed = answers.filter((answer, index) => JSON.stringify(answer) !== JSON.stringify(all[index]));
    return [
      rule,
      String(new Set(changed.map(({ dataset }) => dataset)).size),
      meanF1(answers),
      String(answers.filter(isSilentMiss).length),
    ];
  });
  const withAll = ["(none)", "0", meanF1(all), String(all.filter(isSilentMiss).length)];
  return [
    ["Without", "Crawls with another score or confidence", "Mean F1", "Wrong, with no warning"],
    withAll,
    ...rows,
  ];
}

function markdown([header, ...rows]: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |\n`;
  return `${line(header)}|---${"|--:".repeat(header.length - 1)}|\n${rows.map(line).join("")}`;
}

async function publish(name: string, table: string[][]): Promise<void> {
  const place = new RegExp(String.raw`(?<=<!-- ${name} -->\n)[^]*(?=<!-- /${name} -->)`);
  await writeFile(PAGE, (await readFile(PAGE, "utf8")).replace(place, `\n${markdown(table)}\n`));
  console.log(markdown(table));
}

async function readNeighbours(path: string): Promise<Neighbour[]> {
  const rows = (await readFile(path, "utf8")).trim().split("\n").slice(1);
  return rows
    .map((row) => row.split("\t"))
    .map(([dataset, seed, prefixes]) => ({ dataset, seed, prefixes: prefixes.split(" ") }));
}

const { values, positionals } = parseArgs({
  options: { ablate: { type: "boolean" }, methods: { type: "boolean" }, neighbours: { type: "string" } },
  allowPositionals: true,
});
if (values.methods) {
  await publish("methods", await methodTable(positionals));
} else {
  const neighbours = values.neighbours === undefined ? [] : await readNeighbours(values.neighbours);
  const crawls: LabelledCrawl[] = [];
  for (const dataset of await openDatasets(positionals, [])) crawls.push(await loadLabelled(dataset, neighbours));
  const answers = crawls.flatMap((crawl) => answersOn(crawl));
  if (values.ablate) {
    console.log(markdown(ablationTable(crawls, answers)));
  } else {
    await publish("accuracy", accuracyTable(crawls, answers));
    await publish("confidence", confidenceTable(answers));
  }
}
