import { spawnSync } from "node:child_process";
import { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import { checkOutput, writeAtomically } from "../../src/archive/atomic-file.js";
import { writeError } from "../../src/archive/file-errors.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";

const NEW = { inputs: [] };

test("a file has its name only once it is whole", async () => {
  const folder = scratchFolder();
  await writeAtomically(join(folder, "out"), NEW, async (sink) => {
    await sink.write(Buffer.alloc(2 << 20, "a"));
    await sink.write("é");
    expect(readdirSync(folder)).toEqual([expect.stringMatching(/^\..*\.part$/)]);
  });
  expect(readdirSync(folder)).toEqual(["out"]);
  expect(readFileSync(join(folder, "out"), "utf8") === `${"a".repeat(2 << 20)}é`).toBe(true);
});

test("a failure leaves the old file, and nothing else", async () => {
  const path = scratchFile("out", "old");
  const writing = writeAtomically(path, { ...NEW, force: true }, (sink) =>
    sink.write("new").then(() => Promise.reject("failed")),
  );
  await expect(writing).rejects.toBe("failed");
  expect([readdirSync(dirname(path)), readFileSync(path, "utf8")]).toEqual([["out"], "old"]);
});

test.each(["SIGINT", "SIGTERM"])("%s in the middle of a write leaves nothing behind", (signal) => {
  const folder = scratchFolder();
  const program = `
    const { writeAtomically } = await import("${new URL("../../dist/archive/atomic-file.js", import.meta.url)}");
    await writeAtomically("out", { inputs: [] }, async (sink) => {
      process.kill(process.pid, "${signal}");
      await new Promise((resolve) => setTimeout(resolve, 60_000));
    });`;
  const ended = spawnSync(process.execPath, ["--input-type=module", "--eval", program], { cwd: folder });
  expect([ended.signal, readdirSync(folder)]).toEqual([signal, []]);
});

test("a file is replaced only by force, even one that appears meanwhile", async () => {
  const path = join(scratchFolder(), "out");
  const exists = { code: "output-exists", message: expect.stringContaining("--force") };
  await expect(writeAtomically(path, NEW, async () => writeFileSync(path, "other"))).rejects.toMatchObject(exists);
  await expect(checkOutput(path, NEW)).rejects.toMatchObject(exists);
  await writeAtomically(path, { ...NEW, force: true }, (sink) => sink.write("new"));
  expect(readFileSync(path, "utf8")).toBe("new");
});

test.each([
  ["a symbolic link", symlinkSync],
  ["a hard link", linkSync],
])("an input is never replaced, not even through %s", async (_name, link) => {
  const input = scratchFile("crawl.warc", "crawl");
  const alias = join(scratchFolder(), "alias");
  link(input, alias);
  for (const [output, given] of [
    [alias, input],
    [input, alias],
    [input, input],
  ]) {
    await expect(checkOutput(output, { force: true, inputs: [given] })).rejects.toMatchObject({
      code: "output-is-input",
    });
  }
});

test("a missing folder, a folder for a file and a full disk are told apart", async () => {
  await expect(checkOutput(join(scratchFolder(), "absent/out"), NEW)).rejects.toMatchObject({ code: "missing-folder" });
  await expect(checkOutput(scratchFolder(), { ...NEW, force: true })).rejects.toMatchObject({ code: "cannot-write" });
  expect(writeError("out", { code: "ENOSPC", errno: -constants.errno.ENOSPC })).toMatchObject({ code: "disk-full" });
});
