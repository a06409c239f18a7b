import yargs from "yargs";
import { UsageError } from "../run/errors.js";
import { VERSION } from "../run/version.js";
import { toYargs, type Command } from "./command.js";
import { compareCommand } from "./commands/compare.js";
import { detectCommand } from "./commands/detect.js";
import { diffCommand } from "./commands/diff.js";
import { filterCommand } from "./commands/filter.js";
import { featuresCommand } from "./commands/features.js";
import { indexCommand } from "./commands/index.js";
import { inspectCommand } from "./commands/inspect.js";
import { removeCommand } from "./commands/remove.js";
import { scopeCommand } from "./commands/scope.js";
import { simulateCommand } from "./commands/simulate.js";
import { sitesCommand } from "./commands/sites.js";
import { verifyCommand } from "./commands/verify.js";
import { writeCommand } from "./commands/write.js";

/** In the order that `--help` lists them. */
export const COMMANDS: readonly Command[] = [
  inspectCommand,
  sitesCommand,
  detectCommand,
  filterCommand,
  verifyCommand,
  removeCommand,
  diffCommand,
  scopeCommand,
  compareCommand,
  featuresCommand,
  simulateCommand,
  indexCommand,
  writeCommand,
];

const WIDEST_HELP = 110;

export async function runProgram(args: string[]): Promise<void> {
  if (!args.some((arg) => /^--config(?:=|$)/.test(arg))) return runCommand(args);
  const all = await (await import("./config.js")).withConfig(args, COMMANDS);
  await runCommand(all).catch((error: unknown) => {
    const added = new Set(all.filter((arg) => !args.includes(arg)).map((arg) => arg.split("=", 1)[0]));
    if (!(error instanceof UsageError) || added.size === 0) throw error;
    throw new UsageError(`${error.message}\nThe config file gave ${[...added].join(", ")}.`);
  });
}

async function runCommand(args: string[]): Promise<void> {
  let job: (() => Promise<void>) | undefined;
  await yargs(args)
    .scriptName("sitecarve")
    .usage("Finds the seed's website in a web crawl, and writes it as an archive of its own.\n\n$0 <command> [options]")
    .parserConfiguration({ "greedy-arrays": false, "dot-notation": false })
    .command(COMMANDS.map((command) => toYargs(command, (chosen) => (job = chosen))))
    .example("$0 detect crawl.warc.gz --report site.html", "See which pages form the site")
    .example("$0 filter crawl.warc.gz -o site.wacz", "Write the site as an archive")
    .epilogue("For a command's options: sitecarve <command> --help")
    .demandCommand(1, "Name a command")
    .recommendCommands()
    .strict()
    .locale("en")
    .version(VERSION)
    .alias("help", "h")
    .wrap(Math.min(WIDEST_HELP, process.stdout.columns || WIDEST_HELP))
    .fail((message: string | null, error: Error | undefined) => {
      if (error && error.name !== "YError") throw error;
      throw new UsageError((message ?? "").replace(/\s+/g, " ").replace(/(?<![.?])$/, "."));
    })
    .parseAsync();
  await job?.();
}
