import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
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
  [".mp4", "video/mp4"],
  [".pdf", "application/pdf"],
]);

/** Serves some bodies on loopback, and gives the paths that each wget command requests. */
async function withSite(
  bodyAt: (path: string) => string | undefined,
  use: (origin: string, cwd: string, crawl: (command: string) => Promise<string[]>) => Promise<void>,
) {
  const requested = new Set<string>();
  const server = createServer(({ url = "" }, response) => {
    requested.add(url);
    response.writeHead(200, { "Content-Type": TYPES.get(extname(url.split("?")[0])) ?? "text/html; charset=utf-8" });
    response.end(bodyAt(url));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const cwd = scratchFolder();
  const crawl = async (command: string) => {
    requested.clear();
    await promisify(execFile)("sh", ["-c", `${command} --no-config --no-proxy -e robots=off --delete-after -nd -q`], {
      cwd,
    });
    return [...requested].sort();
  };
  try {
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, cwd, crawl);
  } finally {
    server.close();
  }
}

testWithWget(
  "under the exported rules, wget gets the site and its assets, and nothing else",
  () =>
    withSite(
      (path) => SITE.get(path) ?? OTHERS.get(path),
      async (origin, cwd, crawl) => {
        expect(await crawl(`wget -r -l inf -p --warc-file=first ${origin}/chem/`)).toEqual(
          [...SITE.keys(), ...OTHERS.keys()].sort(),
        );
        const rules = ["/chem/calendar/*,out", "/it's(c++)/,in", "/view?dept=chem*,in", "/café*,in"].map(
          (rule) => origin + rule,
        );
        const overrides = scratchFile("overrides.csv", rules.join("\n"));
        const { config, trial } = await scope([join(cwd, "first.warc.gz")], {
          for: "wget",
          method: "prefix",
          overrides,
        });
        expect(trial).toMatchObject({ sitePages: 5, wronglyAdmitted: [], missed: [], unreachable: [] });
        expect(await crawl(config)).toEqual([...SITE.keys()].sort());
      },
    ),
  30_000,
);

testWithWget(
  "wget gets all of a site that has grown since the rules were made, and still nothing of its neighbours",
  () => {
    const uploads = "/wp-content/uploads/sites/2";
    const site = new Map<string, string>();
    const publish = (post: string, assets: string[], documents: string[], elsewhere: string[]) => {
      const tags = assets.map((url) => (url.includes(".mp4") ? `<video src="${url}"></video>` : `<img src="${url}">`));
      site.set(post, tags.join("") + links(...documents, ...elsewhere));
      site.set("/chem/", links(...[...site.keys()].filter((path) => /^\/chem\/./.test(path))));
      for (const file of [...assets, ...documents]) site.set(file, "file");
    };
    const others = new Map([
      ["/", links("/chem/", "/phys/")],
      ["/phys/", `<img src="/wp-content/uploads/sites/3/2026/07/atom.png">`],
    ]);
    publish(
      "/chem/july/",
      [`${uploads}/2026/07/lab.png`, "/logo.3f2a9c1b.png?ver=1", "/build/1.4.2/sprite.png", "/w/pool/4/42/flask.png"],
      [`${uploads}/2026/07/minutes.pdf`, "/papers/a.pdf"],
      ["/"],
    );

    return withSite(
      (path) => site.get(path) ?? others.get(path),
      async (origin, cwd, crawl) => {
        await crawl(`wget -r -l inf -p --warc-file=first ${origin}/chem/`);
        const { config } = await scope([join(cwd, "first.warc.gz")], { for: "wget", method: "prefix" });
        publish(
          "/chem/january/",
          [
            `${uploads}/2027/01/talk.mp4`,
            "/logo.77e0d4aa.png?ver=2",
            "/build/2.0.0/sprite.png",
            "/w/pool/b/bf/jar.png",
          ],
          [`${uploads}/2027/01/minutes.pdf`, `${uploads}/2026/08/report.pdf`, "/papers/b.pdf"],
          ["/phys/news/", "/papers/", "/build/about.html", "/wp-content/uploads/sites/3/2027/01/timetable.pdf"],
        );
        expect(await crawl(config)).toEqual([...site.keys()].sort());
      },
    );
  },
  30_000,
);
