import type { ArgumentsCamelCase, CommandModule, InferredOptionTypes, Options } from "yargs";
import { UsageError } from "../run/errors.js";
import type { RunOptions } from "../run/run.js";
import { restartWithLargerHeap } from "./larger-heap.js";
import type { Format, Outcome, ReviewedSite } from "./print/outcome.js";

export interface Flag extends Options {
  /** Its value is a file or a folder, which a config file gives relative to itself. */
  isPath?: boolean;
}

export type Flags = Record<string, Flag>;

/** A command, described as data, so that `--help` and the reference in docs/ come from one place. */
export interface Command<F extends Flags = Flags> {
  name: string;
  summary: string;
  /** The one or more paths that the command takes, if any. */
  inputs?: { name: string; describe: string };
  flags: F;
  /** Default: table, json and csv. */
  formats?: readonly Format[];
  examples: readonly [command: string, meaning: string][];
  /**
   * `options` has the flags in camel case and the progress callback, so it can go straight to the job.
   * Import the job here, not at the top of the file: `--help` must not wait for it.
   */
  run(inputs: string[], options: CommandOptions<F>): Promise<Outcome>;
}

export type CommandOptions<F extends Flags> = ArgumentsCamelCase<InferredOptionTypes<F>> &
  RunOptions & { format: Format };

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

/** `onChosen` is given the job, to run once yargs is done: before an async handler, yargs lays out the whole help. */
export function toYargs(command: Command, onChosen: (job: () => Promise<void>) => void): CommandModule {
  const { name, summary, inputs, examples } = command;
  const flags = flagsOf(command);
  return {
    command: inputs ? `${name} [${inputs.name}..]` : name,
    describe: summary,
    builder(parser) {
      if (inputs) parser.positional(inputs.name, { type: "string", describe: inputs.describe });
      for (const [flag, options] of Object.entries(flags)) {
        parser.option(flag, { requiresArg: options.type !== "boolean", ...options });
      }
      return parser.example(examples);
    },
    handler(args) {
      checkValues(flags, args);
      // Paths after `--` may begin with a dash.
      const paths = [(inputs && (args[inputs.name] as string[] | undefined)) ?? [], args._.slice(1).map(String)].flat();
      if (inputs && paths.length === 0) throw new UsageError(`Name at least one ${inputs.name}: ${inputs.describe}.`);
      onChosen(() => execute(command, paths, args as CommandOptions<Flags>));
    },
  };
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

async function execute(command: Command, inputs: string[], options: CommandOptions<Flags>): Promise<void> {
  const quiet = options.quiet === true;
  const bar = process.stderr.isTTY && !quiet ? new (await import("./print/progress-bar.js")).ProgressBar() : undefined;
  const outcome = await command
    .run(inputs, { ...options, onProgress: (progress) => bar?.update(progress) })
    .finally(() => bar?.stop())
    .catch((error: unknown) => restartWithLargerHeap(error, Object.values(options).flat()));
  if (!outcome) return;
  if (typeof options.report === "string") (outcome.notes ??= []).push(`Wrote the report ${options.report}.`);
  const flagged = options.failOnReview ? (outcome.sites ?? []).filter(({ review }) => review.length > 0) : [];
  if (outcome.failures?.length) process.exitCode = 1;
  else if (flagged.length > 0) process.exitCode = 3;
  if (flagged.length > 0) (outcome.failures ??= []).push(...flagged.map(reviewLine));
  await (await import("./print/outcome.js")).printOutcome(outcome, options.format, quiet);
}
