import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import type { Page } from "playwright-core";

const viewerFile = (name: string) => readFileSync(new URL(`../../node_modules/replaywebpage/${name}`, import.meta.url));

/**
 * Opens a viewer's page, and waits for a heading in the replayed frame. On a busy machine ReplayWeb.page now and then
 * stalls before it has made that frame, so this tries three times. A page that the archive lacks fails them all.
 */
export async function openReplay(tab: Page, url: string) {
  const frame = tab.frameLocator("iframe").frameLocator("iframe");
  for (let attempt = 1; ; attempt++) {
    await tab.goto(url);
    try {
      await frame.locator("h1").first().waitFor({ timeout: 30_000 });
      return frame;
    } catch (error) {
      if (attempt === 3) throw error;
    }
  }
}

/** Serves ReplayWeb.page with one archive on loopback. `pageFor` gives the address that replays a URL. */
export async function serveViewer(archive: string) {
  const source = `/${basename(archive)}`;
  const files = new Map<string, [type: string, bytes: Buffer]>([
    ["/ui.js", ["text/javascript; charset=utf-8", viewerFile("ui.js")]],
    ["/replay/sw.js", ["text/javascript; charset=utf-8", viewerFile("sw.js")]],
    [source, ["application/octet-stream", readFileSync(archive)]],
  ]);
  const embed = (url: string) => `<script src="/ui.js"></script>
    <replay-web-page source="${source}" url="${url}" embed="replayonly" style="height: 600px"></replay-web-page>`;

  const server = createServer(({ url, headers }, reply) => {
    const { pathname, searchParams } = new URL(url!, "http://127.0.0.1");
    if (pathname === "/")
      return reply.writeHead(200, { "Content-Type": "text/html" }).end(embed(searchParams.get("url")!));
    const [type, bytes] = files.get(pathname) ?? [];
    if (!bytes) return reply.writeHead(404).end();
    // The viewer reads a WACZ by range requests.
    const range = /^bytes=(\d+)-(\d*)$/.exec(headers.range ?? "");
    const start = Number(range?.[1] ?? 0);
    const part = bytes.subarray(start, range?.[2] ? Number(range[2]) + 1 : undefined);
    if (range) reply.setHeader("Content-Range", `bytes ${start}-${start + part.length - 1}/${bytes.length}`);
    reply.writeHead(range ? 206 : 200, {
      "Content-Type": type,
      "Content-Length": part.length,
      "Accept-Ranges": "bytes",
    });
    return reply.end(part);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return {
    pageFor: (url: string) => `http://127.0.0.1:${port}/?url=${encodeURIComponent(url)}`,
    close: () => void server.close(),
  };
}
