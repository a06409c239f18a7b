import { readdirSync } from "node:fs";
import yargs, { type Arguments, type CommandModule, type CompletionCallback } from "yargs";
import { NO_PIPES, UsageError } from "../run/errors.js";
import { nearestName } from "../run/misspellings.js";
import { VERSION } from "../run/version.js";
import { COMMAND_GROUPS, declare, everyFlag, execute, flagsOf, parseArguments, type Command } from "./command.js";

const WIDEST_HELP = 110;

/** Each file of commands/ gives one. In the order of `--help`: by group, then by name. */
export const COMMANDS: readonly Command[] = await loadCommands();

export async function runProgram(args: string[]): Promise<void> {
  if (isCompleting(args) || !args.some((arg) => /^--config(?:=|$)/.test(arg))) return runCommand(args);
  const all = await (await import("./config.js")).withConfig(args, COMMANDS);
  await runCommand(all).catch((error: unknown) => {
    const added = new Set(all.filter((arg) => !args.includes(arg)).map((arg) => arg.split("=", 1)[0]));
    if (!(error instanceof UsageError) || added.size === 0) throw error;
    throw new UsageError(`${error.message}\nThe config file gave ${[...added].join(", ")}.`);
  });
}

async function loadCommands(): Promise<Command[]> {
  const names = new Set(
    readdirSync(new URL("commands/", import.meta.url)).flatMap((file) => /^[a-z-]+(?=\.)/.exec(file) ?? []),
  );
  const commands: Command[] = [];
  for (const name of [...names].sort()) {
    commands.push(((await import(`./commands/${name}.js`)) as { default: Command }).default);
  }
  return Object.keys(COMMAND_GROUPS).flatMap((name) => commands.filter(({ group }) => group === name));
}

async function runCommand(args: string[]): Promise<void> {
  let named: Command | undefined;
  let parsed: Arguments | undefined;
  await yargs()
    .scriptName("sitecarve")
    .usage("Usage: $0 <command> [options]")
    .parserConfiguration({ "greedy-arrays": false, "dot-notation": false })
    .command(
      COMMANDS.map((command): CommandModule => ({
        command: command.inputs ? `${command.name} [${command.inputs.name}..]` : command.name,
        // yargs cannot group commands, so `overview` lists them, and it describes them only to the shell.
        describe: isCompleting(args) && command.summary,
        builder: (parser) => declare((named = command), parser),
        // The job runs once yargs is done: before an async handler, yargs lays out the whole help.
        handler: (values) => void (parsed = values),
      })),
    )
    .completion("completion", false, complete)
    .demandCommand(1)
    .strict()
    .locale("en")
    .version(VERSION)
    .alias("help", "h")
    .wrap(Math.min(WIDEST_HELP, process.stdout.columns || WIDEST_HELP))
    .fail((message: string | null, error: Error | undefined) => {
      if (error && error.name !== "YError") throw error;
      throw new UsageError(named ? (message ?? "").replace(/\s+/g, " ").replace(/(?<![.?])$/, ".") : noCommand(args));
    })
    .parseAsync(args, {}, (_error, _values, output) => {
      // yargs would strip the indentation from an opening that it was given.
      const opening = output.startsWith("Usage:")
        ? `${named ? helpOpening(named) : overview()}\n\n`.replaceAll("$0", "sitecarve")
        : "";
      if (output) process.stdout.write(`${opening}${output}\n`);
    });
  if (!named || !parsed) return;
  // yargs would drop the dash that stands for standard input, and go on with the other inputs.
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (parseArguments(options, flagsOf(named))._.includes("-")) throw new UsageError(`"-" names no file. ${NO_PIPES}`);
  await execute(named, parsed);
}

/** The script from `sitecarve completion` passes this flag when Tab is pressed. */
function isCompleting(args: readonly string[]): boolean {
  return args.includes("--get-yargs-completions");
}

/** Flags are offered only after a dash, so that elsewhere the shell goes on to offer files. */
function complete(
  word: string,
  _values: unknown,
  byYargs: (use: CompletionCallback) => void,
  offer: (words: string[]) => void,
): void {
  byYargs((_error, words = []) => offer(words.filter((each) => word.startsWith("-") || !each.startsWith("-"))));
}

function overview(): string {
  const opening = helpOpening({
    summary: "Finds the seed's website in a web crawl, and writes it as an archive of its own",
    examples: [
      ["$0 detect crawl.warc.gz --report site.html", "See which pages form the site"],
      ["$0 filter crawl.warc.gz -o site.wacz", "Write the site as an archive"],
    ],
  });
  return `${opening}

${commandList()}

For a command's examples and options: $0 <command> --help
For completion in bash or zsh:        $0 completion`;
}

function helpOpening({ summary, examples }: Pick<Command, "summary" | "examples">): string {
  return [`${summary}:`, "", ...examples.flatMap(([line, meaning]) => [`  # ${meaning}`, `  ${line}`])].join("\n");
}

function commandList(): string {
  const sections = Object.entries(COMMAND_GROUPS).map(([key, heading]) => {
    const commands = COMMANDS.filter(({ group }) => group === key);
    return [`${heading}:`, ...commands.map(({ name, summary }) => `  ${name.padEnd(10)}${summary}`)].join("\n");
  });
  return sections.join("\n\n");
}

function noCommand(args: readonly string[]): string {
  const word = parseArguments(args, everyFlag(COMMANDS))._.at(0)?.toString();
  if (word === undefined) return `Name a command.\n\n${commandList()}\n`;
  const { name, edits } = nearestName(
    word.toLowerCase().slice(0, 50),
    COMMANDS.map((command) => command.name),
  );
  if (name === word) return `Name the command before its options, as in sitecarve ${name} ${args[0]}.`;
  const guess = edits <= 2 ? ` Did you mean ${name}?` : "";
  return `${JSON.stringify(word)} is no command.${guess}\n\n${commandList()}\n`;
}
