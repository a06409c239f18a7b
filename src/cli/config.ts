// `--config`: a file's options become flags, so that they are checked and understood in just the same way.
import { dirname, isAbsolute, join, resolve } from "node:path";
import { isObject, readSettings, type Settings } from "../labels/settings.js";
import { quoted } from "../labels/text.js";
import { UsageError } from "../run/errors.js";
import { didYouMean, normalisedKey } from "../run/misspellings.js";
import { everyFlag, flagsOf, parseArguments, type Command, type Flag, type Flags } from "./command.js";

/** These choose the sites together, so any of them, as a flag or under a command's name, takes the place of all. */
const SEED_FLAGS = ["seed", "seeds", "all-sites"];

/** The arguments, with a flag for each of the file's options that the command has and that they do not give. */
export async function withConfig(args: readonly string[], commands: readonly Command[]): Promise<string[]> {
  const command = commands.find(
    ({ name }) => args.includes(name) && name === parseArguments(args, everyFlag(commands))._[0],
  );
  const flags = command ? flagsOf(command) : {};
  const given = parseArguments(args, flags);
  const path: unknown = given.config;
  if (!command || typeof path !== "string" || path === "" || given.help || given.h) return [...args];

  const options = optionsFor(command, await readSettings(path, '{ "seeds": "seeds.txt" }'), commands, path);
  const isGiven = (name: string): boolean =>
    (SEED_FLAGS.includes(name) ? SEED_FLAGS : [name]).some((flag) => given[flag] !== undefined);
  const added = [...options].flatMap(([name, words]) => (isGiven(name) ? [] : words));
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const all = args.toSpliced(end, 0, ...added);
  refuseAsOtherFile(path, parseArguments(all, flags), flags);
  return all;
}

/**
 * The words for each flag of a command. One file serves all of a collection's commands: each takes the options that it
 * has, and then those in the object under its own name. Whichever runs, the whole file is checked.
 */
function optionsFor(
  command: Command,
  settings: Settings,
  commands: readonly Command[],
  path: string,
): Map<string, string[]> {
  const sectionOf = (key: string): Command | undefined =>
    isObject(settings[key]) ? commands.find(({ name }) => name === key.toLowerCase()) : undefined;
  const keys = Object.keys(settings);
  const common = Object.fromEntries(keys.filter((key) => !sectionOf(key)).map((key) => [key, settings[key]]));
  // Where two commands have a flag of one name, this one's meaning holds.
  const options = wordsOf(common, { ...everyFlag(commands), ...flagsOf(command) }, path, "");
  for (const key of keys) {
    const section = sectionOf(key);
    if (!section) continue;
    const own = wordsOf(settings[key] as Settings, flagsOf(section), path, ` of ${section.name}`);
    if (section !== command) continue;
    if (SEED_FLAGS.some((name) => own.has(name))) for (const name of SEED_FLAGS) options.delete(name);
    for (const [name, words] of own) options.set(name, words);
  }
  return new Map([...options].filter(([name]) => Object.hasOwn(flagsOf(command), name)));
}

function wordsOf(settings: Settings, flags: Flags, path: string, owner: string): Map<string, string[]> {
  const names = new Map(Object.keys(flags).flatMap((name) => (name === "config" ? [] : [[normalisedKey(name), name]])));
  // As the library spells them.
  if (names.has("seeds")) names.set("seedsfile", "seeds");
  const options = new Map<string, string[]>();
  for (const [key, value] of Object.entries(settings)) {
    const name = names.get(normalisedKey(key) === "seeds" && Array.isArray(value) ? "seed" : normalisedKey(key));
    if (name === undefined)
      throw new UsageError(`${path}: ${quoted(key)} is no option${owner}.${didYouMean(key, names)}`);
    if (options.has(name)) throw new UsageError(`${path}: ${quoted(key)} sets --${name} a second time. Keep one.`);
    const values = value === null ? [] : flags[name].array ? [value].flat() : [value];
    options.set(
      name,
      values.map((each) => {
        const text = textOf(each, flags[name]);
        if (text === undefined) {
          throw new UsageError(
            `${path}: ${quoted(key)} takes ${expected(flags[name])}, and not ${JSON.stringify(each).slice(0, 100)}.`,
          );
        }
        return `--${name}=${flags[name].isPath && !isAbsolute(text) ? join(dirname(path), text) : text}`;
      }),
    );
  }
  return options;
}

/** A value as it would be typed after its flag, or undefined if the flag does not take it. */
function textOf(value: unknown, { type, choices }: Flag): string | undefined {
  if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") return undefined;
  const text = String(value).trim();
  if (type === "boolean") return /^(?:true|false)$/i.test(text) ? text.toLowerCase() : undefined;
  if (typeof value === "boolean" || text === "" || (choices && !choices.includes(text))) return undefined;
  return type === "number" && Number.isNaN(Number(text)) ? undefined : text;
}

function expected({ type, choices, array, isPath }: Flag): string {
  if (choices) return `one of ${choices.join(", ")}`;
  const one = type === "boolean" ? "true or false" : type === "number" ? "a number" : isPath ? "a path" : "text";
  return array ? `${one}, or a list of such` : one;
}

/** With --force, an output of that name would replace it. */
function refuseAsOtherFile(path: string, args: Settings, flags: Flags): void {
  const isConfig = (value: unknown): boolean => typeof value === "string" && resolve(value) === resolve(path);
  const name = Object.keys(flags).find((flag) => flags[flag].isPath && isConfig(args[flag]));
  if (name) throw new UsageError(`--${name} names the config file ${path}. Give it a file of its own.`);
}
