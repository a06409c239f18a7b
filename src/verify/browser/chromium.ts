import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser } from "playwright-core";
import { SitecarveError } from "../../run/errors.js";

const EXECUTABLE_NAMES = ["chromium", "chromium-browser", "google-chrome", "chromium.exe", "chrome.exe"];

/** Requests are answered before they reach the network. These close the ways around that: sockets, WebRTC and DNS. */
const OFFLINE_FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--no-proxy-server",
  "--disable-quic",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/** A viewer serves everything from one origin, so it too loads an http script into an https page. */
const VIEWER_FLAGS = ["--allow-running-insecure-content", "--autoplay-policy=no-user-gesture-required"];

export function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const candidates = process.env.CHROMIUM
    ? [process.env.CHROMIUM]
    : EXECUTABLE_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = candidates.find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new SitecarveError("no-browser", "--browser needs Chromium. Put it on the PATH, or set CHROMIUM to its path.");
}

/** Throws if Chromium or Playwright is missing, before the long work. The browser can reach no host. */
export async function chromiumLauncher(): Promise<() => Promise<Browser>> {
  const executablePath = findChromium();
  const { chromium } = await import("playwright-core").catch((cause: unknown) => {
    throw new SitecarveError("no-browser", "--browser needs the optional package playwright-core. Install it.", {
      cause,
    });
  });
  const options = {
    executablePath,
    args: [...OFFLINE_FLAGS, ...VIEWER_FLAGS],
    ignoreDefaultArgs: ["--disable-popup-blocking"],
    // The pages' scripts are untrusted, so the sandbox is on, except as root, where Chromium does not start with it.
    chromiumSandbox: process.getuid?.() !== 0,
  };
  return () =>
    chromium.launch(options).catch((cause: unknown) => {
      const [reason] = (cause as Error).message.split("\n", 1);
      throw new SitecarveError("no-browser", `${executablePath} did not start: ${reason}`, { cause });
    });
}
