import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser } from "playwright-core";
import { SitecarveError } from "../../run/errors.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chromium.exe", "chrome.exe"];

/** Requests are answered before they reach the network. These close the ways around that: sockets, WebRTC and DNS. */
const OFFLINE = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--no-proxy-server",
  "--disable-quic",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/** A viewer serves everything from one origin, so it too loads an http script into an https page. */
const AS_A_VIEWER = ["--allow-running-insecure-content", "--autoplay-policy=no-user-gesture-required"];

export function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const candidates = process.env.CHROMIUM
    ? [process.env.CHROMIUM]
    : NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = candidates.find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new SitecarveError("no-browser", "--browser needs Chromium. Put it on the PATH, or set CHROMIUM to its path.");
}

/** Refuses at once if something is missing. The browser that it then launches can reach no host. */
export async function chromiumLauncher(): Promise<() => Promise<Browser>> {
  const executablePath = findChromium();
  const { chromium } = await import("playwright-core").catch((cause: unknown) => {
    throw new SitecarveError("no-browser", "--browser needs the optional package playwright-core. Install it.", {
      cause,
    });
  });
  const options = {
    executablePath,
    args: [...OFFLINE, ...AS_A_VIEWER],
    ignoreDefaultArgs: ["--disable-popup-blocking"],
    // The pages' scripts are strangers' code. Chromium does not start with its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
  };
  return () =>
    chromium.launch(options).catch((cause: unknown) => {
      const [reason] = (cause as Error).message.split("\n", 1);
      throw new SitecarveError("no-browser", `${executablePath} did not start: ${reason}`, { cause });
    });
}
