import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@jest/globals";
import { scope } from "../../../src/jobs/scope.js";
import { scratchFile, scratchFolder } from "../../support/scratch.js";

const testWithWget = spawnSync("wget", ["--version"]).status === 0 ? test : test.skip;

const links = (...paths: string[]) => paths.map((path) => `<a href="${path}">link</a>`).join("");
const STYLE = '<link rel="stylesheet" href="/assets/site.css">';

const SITE = new Map([
  [
    "/chem/",
    `${STYLE}<img src="/logo.png">${links("staff.html", "calendar/", "/it's(c++)/", "/café crème/", "/", "/phys/")}`,
  ],
  ["/chem/staff.html", STYLE + links("notes.pdf", "/phys/timetable.pdf", "/chemical/", "/view?dept=chem|1")],
  ["/chem/notes.pdf", "%PDF"],
  ["/it's(c++)/", STYLE + links("/chem/")],
  ["/caf%C3%A9%20cr%C3%A8me/", STYLE],
  ["/view?dept=chem%7C1", STYLE + links("/view?dept=phys")],
  ["/assets/site.css", "body { background: url(../pictures/paper.png) }"],
  ["/pictures/paper.png", "PNG"],
  ["/logo.png", "PNG"],
]);

const OTHERS = new Map([
  ["/", STYLE + links("/chem/", "/phys/")],
  ["/chem/calendar/", links("2025")],
  ["/chem/calendar/2025", links("./")],
  ["/chemical/", STYLE],
  ["/view?dept=phys", STYLE],
  ["/phys/", `<img src="/pictures/atom.png">${links("timetable.pdf")}`],
  ["/phys/timetable.pdf", "%PDF"],
  ["/pictures/atom.png", "PNG"],
]);

const TYPES = new Map([
  [".css", "text/css"],
  [".png", "image/png"],
  [".pdf", "application/pdf"],
]);

testWithWget(
  "under the exported rules, wget gets the site and its assets, and nothing else",
  async () => {
    const requested = new Set<string>();
    const server = createServer(({ url = "" }, response) => {
      requested.add(url);
      response.writeHead(200, { "Content-Type": TYPES.get(url.slice(-4)) ?? "text/html; charset=utf-8" });
      response.end(SITE.get(url) ?? OTHERS.get(url));
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const cwd = scratchFolder();
    const crawl = async (command: string) => {
      requested.clear();
      await promisify(execFile)("sh", ["-c", `${command} --no-config --no-proxy -e robots=off --delete-after -nd -q`], {
        cwd,
      });
      return [...requested].sort();
    };

    try {
      expect(await crawl(`wget -r -l inf -p --warc-file=first ${origin}/chem/`)).toEqual(
        [...SITE.keys(), ...OTHERS.keys()].sort(),
      );
      const rules = ["/chem/calendar/*,out", "/it's(c++)/,in", "/view?dept=chem*,in", "/café*,in"].map(
        (rule) => origin + rule,
      );
      const overrides = scratchFile("overrides.csv", rules.join("\n"));
      const { config, trial } = await scope([join(cwd, "first.warc.gz")], { for: "wget", method: "prefix", overrides });
      expect(trial).toMatchObject({ sitePages: 5, wronglyAdmitted: [], missed: [], unreachable: [] });
      expect(await crawl(config)).toEqual([...SITE.keys()].sort());
    } finally {
      server.close();
    }
  },
  30_000,
);
