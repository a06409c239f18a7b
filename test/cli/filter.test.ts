import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync, statSync, watch, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { file, image, readArchive, SEED } from "../support/carve.js";
import { CLI, sitecarve, sitecarveJson } from "../support/cli.js";
import { scratchFolder } from "../support/scratch.js";
import { page, record, warcFile, warcinfo } from "../support/warc.js";

const SITE = ["--seed", SEED, "--method", "prefix"];
const FILM = `${SEED}film.mp4`;
const home = page(SEED, "Home", [], '<img src="a.png"><img src="lost.png"><video src="film.mp4"></video>');
const info = warcinfo('wget-arguments: "--password=hunter2"\r\n');
const crawl = warcFile([info, home, image(`${SEED}a.png`), page("http://uni.example/", "University")]);

describe("filter", () => {
  test("says what it kept, dropped and never had, and warns of the crawler's arguments without showing them", () => {
    const output = join(scratchFolder(), "my sité.warc.gz");
    const { status, stdout, stderr } = sitecarve("filter", crawl, ...SITE, "-o", output);
    expect(status).toBe(0);
    for (const line of [/^Kept +3 /m, /^Dropped +1 /m, /^Assets removed +0$/m, /^Assets never crawled +2, such as/m]) {
      expect(stdout).toMatch(line);
    }
    expect(stderr).toContain("--no-source-info");
    expect(stdout + stderr).not.toContain("hunter2");
  });

  test("passes its flags on, and lists the output in JSON", () => {
    const path = join(scratchFolder(), "site.warc");
    const { outputs } = sitecarveJson("filter", crawl, ...SITE, "--pages-only", "--no-source-info", "-o", path);
    expect(outputs).toEqual([
      { path, seeds: [SEED], records: 2, bytes: statSync(path).size, sha256: expect.any(String) },
    ]);
    expect(readArchive(path)[1].bytes).toEqual(home);
  });

  test("writes the other sites and ends with 1 when a seed fails", () => {
    const folder = scratchFolder();
    expect(sitecarve("filter", crawl, ...SITE, "--seed", "http://gone.example/", "-o", folder).status).toBe(1);
    expect(readdirSync(folder)).toHaveLength(1);
  });
});

describe.each(["site.warc.gz", "site.wacz"])("when writing %s stops half way", (name) => {
  // Noise takes long enough to compress for a signal to arrive meanwhile.
  const large = warcFile(
    [home, ...Array<Buffer>(24).fill(file(FILM, "video/mp4", randomBytes(1 << 20)))],
    "large.warc",
  );
  const command = (folder: string) => [CLI, "filter", large, ...SITE, "--force", "-o", join(folder, name)];

  test.each(["SIGINT", "SIGTERM", "SIGKILL"] as const)("%s leaves nothing under that name", async (signal) => {
    const folder = scratchFolder();
    const watcher = watch(folder);
    const child = spawn(process.execPath, command(folder), { stdio: "ignore" });
    const exit = once(child, "exit");
    await once(watcher, "change");
    child.kill(signal);
    watcher.close();
    expect((await exit)[0]).not.toBe(0);
    // Only a process that is killed outright cannot remove its temporary file.
    expect(readdirSync(folder)).toEqual(signal === "SIGKILL" ? [expect.stringMatching(/^\..*\.part$/)] : []);
  });

  test("running out of room gives one line, and leaves the earlier file as it was", () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, name), "earlier");
    const limited = ["-c", 'ulimit -f 2000 && exec "$@"', "sh", process.execPath, ...command(folder)];
    const { status, stderr } = spawnSync("sh", limited, { encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^sitecarve: Cannot write .*\n$/)]);
    expect(readdirSync(folder)).toEqual([name]);
    expect(readFileSync(join(folder, name), "utf8")).toBe("earlier");
  });
});

describe("memory", () => {
  const MIB = 1 << 20;
  const REPORT_PEAK = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

  function filterMeasured(input: string, name: string) {
    const args = [CLI, "filter", input, ...SITE, "--jobs", "1", "-q", "--format", "json"];
    const command = [process.execPath, "--import", REPORT_PEAK, ...args, "-o", join(scratchFolder(), name)];
    // On Linux a process starts with its parent's peak, so the parent must be a small one, and not jest.
    const { stdout, stderr } = spawnSync("sh", ["-c", '"$@"; exit', "sh", ...command], { encoding: "utf8" });
    return { ...JSON.parse(stdout), peak: Number(stderr) * 1024 };
  }

  test("a video between two pages streams through", () => {
    const length = 400 * MIB;
    const input = join(scratchFolder(), "video.warc");
    const head = record("resource", FILM, "", { "Content-Length": `${length}`, "WARC-Block-Digest": undefined });
    const before = Buffer.concat([home, head.subarray(0, -4)]);
    const descriptor = openSync(input, "w");
    writeSync(descriptor, before);
    // The gap reads as zeros, and takes no room on disk.
    writeSync(descriptor, `\r\n\r\n${page(`${SEED}after`, "After")}`, before.length + length);
    closeSync(descriptor);

    const { kept, peak } = filterMeasured(input, "site.wacz");
    expect(kept).toEqual({ records: 3, bytes: statSync(input).size });
    expect(peak).toBeLessThan(0.75 * length);
  });

  test("200,000 tiny records take little", () => {
    const tiny = (n: number) =>
      `WARC/1.1\r\nWARC-Type: resource\r\nWARC-Record-ID: <urn:n:${n}>\r\nWARC-Date: 2024-05-01T12:00:00Z\r\n` +
      `WARC-Target-URI: http://api.example/${n}\r\nContent-Length: 1\r\n\r\n1\r\n\r\n`;
    const input = warcFile(
      [
        home,
        page("http://api.example/", "API"),
        Buffer.from(Array.from({ length: 200_000 }, (_, n) => tiny(n)).join("")),
      ],
      "tiny.warc",
    );
    const { dropped, peak } = filterMeasured(input, "site.warc.gz");
    expect(dropped.records).toBe(200_001);
    expect(peak).toBeLessThan(400 * MIB);
  });
});
