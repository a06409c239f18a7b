import { chromium, type BrowserContextOptions } from "playwright-core";
import { findChromium } from "../../src/verify/browser/chromium.js";

const FLAGS = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // No name or address but loopback resolves, which also holds for what the route below does not see.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
];

/**
 * Headless Chromium that can reach files and 127.0.0.1 alone. `blocked` lists every other URL that a page asked for.
 * Close `browser` when done.
 */
export async function launchBrowser(options: BrowserContextOptions = {}) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  const context = await browser.newContext(options);
  const blocked: string[] = [];
  await context.route(
    (url) => /^(http|ws)s?:$/.test(url.protocol) && url.hostname !== "127.0.0.1",
    (route) => {
      blocked.push(route.request().url());
      return route.abort();
    },
  );
  return { browser, context, blocked };
}
