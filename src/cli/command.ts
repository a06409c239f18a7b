// The command line: main.ts starts it, and program.ts picks the command. This file says what a command is and runs one.
// Each file of commands/ is one, and print/ shows their results.
import { fstatSync } from "node:fs";
import type { Arguments, ArgumentsCamelCase, Argv, InferredOptionTypes, Options } from "yargs";
import { Parser } from "yargs/helpers";
import { NO_PIPES, UsageError } from "../run/errors.js";
import type { Progress, RunOptions } from "../run/run.js";
import { restartWithLargerHeap } from "./larger-heap.js";
import type { Format, Outcome, ReviewedSite } from "./print/outcome.js";

export interface Flag extends Options {
  /** Its value is a file or a folder, which a config file gives relative to itself. */
  isPath?: boolean;
}

export type Flags = Record<string, Flag>;

/** The headings of `--help`, in its order. */
export const COMMAND_GROUPS = {
  site: "Archive a site",
  collection: "Run a collection",
  takedown: "Take down",
  research: "Do research",
} as const;

/** A command, described as data, so that `--help` and the reference in docs/ come from one place. */
export interface Command<F extends Flags = Flags> {
  name: string;
  group: keyof typeof COMMAND_GROUPS;
  summary: string;
  /** The one or more paths that the command takes, if any. */
  inputs?: { name: string; describe: string };
  flags: F;
  /** Default: table, json and csv. */
  formats?: readonly Format[];
  /** Its help opens with these. */
  examples: readonly [command: string, meaning: string][];
  /**
   * `options` has the flags in camel case and the progress callback, so it can go straight to the job.
   * Import the job here, not at the top of the file: `--help` must not wait for it.
   */
  run(inputs: string[], options: CommandOptions<F>, format: Format): Promise<Outcome>;
}

export type CommandOptions<F extends Flags> = ArgumentsCamelCase<InferredOptionTypes<F>> & RunOptions;

/** Infers the types of the flags for `run`. */
export function defineCommand<const F extends Flags>(command: Command<F>): Command {
  return command;
}

/** The command's own flags, and those that every command has. */
export function flagsOf({ flags, formats = ["table", "json", "csv"] }: Command): Flags {
  return {
    ...flags,
    config: { type: "string", describe: "A JSON file of options; flags win" },
    format: { type: "string", choices: formats, default: "table", describe: "How to print the result" },
    quiet: { type: "boolean", alias: "q", describe: "Print no progress, warnings or commentary" },
  };
}

/** Tells yargs of a command's inputs and flags. */
export function declare(command: Command, parser: Argv): Argv {
  const { name, inputs } = command;
  parser.usage(`Usage: $0 ${name}${inputs ? ` <${inputs.name}..>` : ""} [options]`);
  if (inputs) parser.positional(inputs.name, { type: "string", describe: inputs.describe });
  for (const [flag, options] of Object.entries(flagsOf(command))) {
    parser.option(flag, { requiresArg: options.type !== "boolean", ...options });
  }
  return parser;
}

/** The arguments as yargs splits them, with no check. */
export function parseArguments(args: readonly string[], flags: Flags): ReturnType<typeof Parser> {
  const entries = Object.entries(flags);
  const ofType = (type: string): string[] => entries.flatMap(([name, flag]) => (flag.type === type ? name : []));
  const alias = Object.fromEntries(entries.flatMap(([name, flag]) => (flag.alias ? [[name, String(flag.alias)]] : [])));
  return Parser([...args], { alias, boolean: ofType("boolean"), string: ofType("string") });
}

export function everyFlag(commands: readonly Command[]): Flags {
  return Object.fromEntries(commands.flatMap((command) => Object.entries(flagsOf(command))));
}

/** Runs a command on the arguments that yargs has parsed, prints its result, and sets the exit status. */
export async function execute(command: Command, args: Arguments): Promise<void> {
  checkValues(flagsOf(command), args);
  const paths = pathsIn(args, command);
  const [format, quiet] = [args.format as Format, args.quiet === true];
  const { failOnReview, ...options } = Object.fromEntries(
    Object.keys(command.flags).map((flag) => [Parser.camelCase(flag), args[flag]]),
  );
  const bar = process.stderr.isTTY && !quiet ? new (await import("./print/progress-bar.js")).ProgressBar() : undefined;
  const onProgress = (progress: Progress): void => bar?.update(progress);
  const outcome = await command
    .run(paths, { ...options, onProgress } as CommandOptions<Flags>, format)
    .finally(() => bar?.stop())
    .catch((error: unknown) => restartWithLargerHeap(error, Object.values(args).flat()));
  if (!outcome) return;
  if (typeof options.report === "string") (outcome.notes ??= []).push(`Wrote the report ${options.report}.`);
  const flagged = failOnReview ? (outcome.sites ?? []).filter(({ review }) => review.length > 0) : [];
  if (outcome.failures?.length) process.exitCode = 1;
  else if (flagged.length > 0) process.exitCode = 3;
  if (flagged.length > 0) (outcome.failures ??= []).push(...flagged.map(reviewLine));
  await (await import("./print/outcome.js")).printOutcome(outcome, format, quiet);
}

function pathsIn(args: Arguments, { inputs }: Command): string[] {
  if (!inputs) return [];
  // Paths after `--` may begin with a dash.
  const paths = [(args[inputs.name] as string[] | undefined) ?? [], args._.slice(1).map(String)].flat();
  if (paths.length > 0) return paths;
  const why = fstatSync(0).isFIFO() ? ` ${NO_PIPES}` : "";
  throw new UsageError(`Name at least one ${inputs.name}: ${inputs.describe}.${why}`);
}

/** yargs lets a repeated flag become a list, and a word become NaN. */
function checkValues(flags: Flags, args: Record<string, unknown>): void {
  for (const [flag, { array }] of Object.entries(flags)) {
    const values = [args[flag]].flat();
    if (values.length > 1 && !array) throw new UsageError(`--${flag} was given more than once, but takes one value.`);
    if (values.some(Number.isNaN)) throw new UsageError(`--${flag} takes a number.`);
    if (values.includes("")) throw new UsageError(`--${flag} needs a value.`);
  }
}

/** For a scheduled job's log, which may hold nothing else. */
function reviewLine({ seed, review }: ReviewedSite): string {
  return `${seed} needs a look: ${review.map(({ code }) => code).join(", ")}.`;
}
