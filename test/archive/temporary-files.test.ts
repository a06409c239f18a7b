import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test } from "@jest/globals";
import { checkOutputFolder, writeAtomically, writeFolderAtomically } from "../../src/archive/atomic-file.js";
import { scratchFolder } from "../support/scratch.js";

/** The start of each program below. `pause()` tells the test, and waits until standard input ends. */
const PRELUDE = `
  import fs from "node:fs";
  import os from "node:os";
  import { syncBuiltinESMExports } from "node:module";
  const atomic = await import("${new URL("../../dist/archive/atomic-file.js", import.meta.url)}");
  const options = { force: true, inputs: [] };
  const pause = () => {
    fs.writeSync(1, "paused");
    return new Promise((resolve) => process.stdin.on("end", resolve).resume());
  };
`;
const WRITES_FILE = `await atomic.writeAtomically("out", options, (sink) => sink.write("theirs").then(pause));`;
const WRITES_FOLDER = `
  await atomic.checkOutputFolder("out", "marker", options);
  await atomic.writeFolderAtomically("out", options, async (add) => {
    await add("data/file", (sink) => sink.write("theirs"));
    await pause();
  });`;

const TEMPORARY = expect.stringMatching(/^\.sitecarve-.*\.part$/);

const children: ChildProcess[] = [];
afterEach(() => children.splice(0).forEach((child) => child.kill("SIGKILL")));

function start(folder: string, program: string) {
  const child = spawn(process.execPath, ["--input-type=module", "--eval", PRELUDE + program], {
    cwd: folder,
    stdio: ["pipe", "pipe", "inherit"],
  });
  children.push(child);
  return child;
}

async function startUntilPaused(folder: string, program: string) {
  const child = start(folder, program);
  await once(child.stdout, "data");
  return child;
}

async function killWhilePaused(folder: string, program: string) {
  const child = await startUntilPaused(folder, program);
  child.kill("SIGKILL");
  await once(child, "exit");
}

function writeFile(path: string, isCache = false) {
  return writeAtomically(path, { force: true, inputs: [], isCache }, (sink) => sink.write("ours"));
}

async function writeFolder(path: string) {
  const options = { force: true, inputs: [] };
  await checkOutputFolder(path, "marker", options);
  await writeFolderAtomically(path, options, (add) => add("marker", (sink) => sink.write("ours")));
}

const namesIn = (folder: string) => readdirSync(folder).sort();

describe("the next run to an output clears what a killed run left", () => {
  test.each([
    ["of a file", WRITES_FILE, writeFile],
    ["of a cache", WRITES_FILE, (path: string) => writeFile(path, true)],
    ["of a folder", WRITES_FOLDER, writeFolder],
  ])("%s", async (_name, program, write) => {
    const folder = scratchFolder();
    await killWhilePaused(folder, program);
    expect(namesIn(folder)).toEqual([TEMPORARY]);
    await write(join(folder, "out"));
    expect(namesIn(folder)).toEqual(["out"]);
  });

  test("in a process that has written there before", async () => {
    const folder = scratchFolder();
    await writeFile(join(folder, "out"));
    await killWhilePaused(folder, WRITES_FILE);
    await writeFile(join(folder, "out"));
    expect(namesIn(folder)).toEqual(["out"]);
  });
});

describe("a run keeps the temporary", () => {
  test("of another output", async () => {
    const folder = scratchFolder();
    await killWhilePaused(folder, WRITES_FILE);
    await writeFile(join(folder, "other"));
    expect(namesIn(folder)).toEqual([TEMPORARY, "other"]);
  });

  test("of a process that is alive, which then finishes", async () => {
    const folder = scratchFolder();
    const child = await startUntilPaused(folder, `options.isCache = true; ${WRITES_FILE}`);
    await writeFile(join(folder, "out"));
    expect(namesIn(folder)).toEqual([TEMPORARY, "out"]);
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
    expect([namesIn(folder), readFileSync(join(folder, "out"), "utf8")]).toEqual([["out"], "theirs"]);
  });

  test("of another run in its own process, as another thread's is", async () => {
    const folder = scratchFolder();
    await writeAtomically(join(folder, "out"), { force: true, inputs: [], isCache: true }, async () => {
      await writeFile(join(folder, "out"));
      expect(namesIn(folder)).toEqual([TEMPORARY, "out"]);
    });
  });

  // The writer is dead here, which is how a live one with its pid on another machine would look.
  test.each([
    ["another host", `os.hostname = () => "elsewhere";`],
    ...(process.platform === "linux"
      ? [["a container with this host's name", `fs.readlinkSync = () => "pid:[1]";`]]
      : []),
  ])("of %s", async (_name, disguise) => {
    const folder = scratchFolder();
    await killWhilePaused(folder, `${disguise} syncBuiltinESMExports(); ${WRITES_FILE}`);
    await writeFile(join(folder, "out"));
    expect(namesIn(folder)).toEqual([TEMPORARY, "out"]);
  });
});

describe("a run that is killed while it replaces a folder", () => {
  async function killedAfterRename(count: number) {
    const folder = scratchFolder();
    mkdirSync(join(folder, "out"));
    writeFileSync(join(folder, "out/marker"), "only copy");
    const program = `
      const rename = fs.renameSync;
      let renames = 0;
      fs.renameSync = (from, to) => {
        rename(from, to);
        if (++renames === ${count}) process.kill(process.pid, "SIGKILL");
      };
      syncBuiltinESMExports();
      await atomic.checkOutputFolder("out", "marker", options);
      await atomic.writeFolderAtomically("out", options, (add) => add("marker", (sink) => sink.write("theirs")));`;
    expect(await once(start(folder, program), "exit")).toEqual([null, "SIGKILL"]);
    // It held the lock, which goes stale after a minute.
    const lock = namesIn(folder).find((name) => name.endsWith(".lock"))!;
    utimesSync(join(folder, lock), 0, 0);
    return folder;
  }

  test("leaves the old one for good, if the new one is not yet there", async () => {
    const folder = await killedAfterRename(1);
    await writeFolder(join(folder, "out"));
    const names = namesIn(folder);
    expect(names).toEqual([expect.stringMatching(/^\.sitecarve-.*\.old$/), "out"]);
    expect(readFileSync(join(folder, names[0], "marker"), "utf8")).toBe("only copy");
  });

  test("leaves the old one to the next run, if it was about to delete it", async () => {
    const folder = await killedAfterRename(3);
    await writeFolder(join(folder, "out"));
    expect(namesIn(folder)).toEqual(["out"]);
  });
});

test.each([
  ["outputs", "options"],
  ["files of a cache", "{ ...options, isCache: true }"],
])("a run lists a folder once for all its %s", async (_name, optionsOfEach) => {
  const program = `
    const { readdir } = fs.promises;
    let listings = 0;
    fs.promises.readdir = (...given) => (listings++, readdir(...given));
    syncBuiltinESMExports();
    for (const name of "abcde") await atomic.writeAtomically(name, ${optionsOfEach}, (sink) => sink.write(name));
    fs.writeSync(1, String(listings));`;
  expect(String(await once(start(scratchFolder(), program).stdout, "data"))).toBe("1");
});
