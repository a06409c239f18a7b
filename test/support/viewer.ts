import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";

const viewerFile = (name: string) => readFileSync(new URL(`../../node_modules/replaywebpage/${name}`, import.meta.url));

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
