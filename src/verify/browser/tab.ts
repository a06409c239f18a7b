import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, CDPSession } from "playwright-core";
import { submissionOf } from "../../url/canonical-key.js";
import type { ReplayResponse } from "./responses.js";

export interface PageRequest {
  /** With the method and body folded in, unless it is a GET. */
  url: string;
  /** It asks for a document to show: the page itself, or a frame. */
  isDocument: boolean;
  /** The page asks for it ahead of a click. */
  isPrefetch: boolean;
}

/** Is given one request at a time. */
export type Responder = (request: PageRequest) => Promise<ReplayResponse | undefined>;

/** What the DevTools protocol tells of a request that it holds back. */
interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] };
}

/** A page has settled when it has asked for nothing for this long. */
const QUIET_MILLISECONDS = 700;
/** A page that polls never settles, and one whose script loops never finishes. */
const MAX_SETTLING_MILLISECONDS = 10_000;
const MAX_PAGE_MILLISECONDS = 45_000;

/** The page's clock is put forward by this much, so that what its timers load is seen. */
const SKIPPED_MILLISECONDS = 60_000;

/** Goes down the page a screen at a time, so that what loads lazily does. */
const SCROLL = `(async () => {
  for (let screens = 0; screens < 50 && scrollY + innerHeight < document.documentElement.scrollHeight; screens++) {
    scrollTo({ top: scrollY + innerHeight, behavior: "instant" });
    await new Promise((next) => setTimeout(next, 40));
  }
})()`;

const NO_BODY = Buffer.alloc(0);

/**
 * Opens pages one at a time, and answers all their requests. It listens to the whole browser and not to a page, since
 * Playwright's own routes see neither the next step of a redirect nor all that workers ask for.
 */
export class Tab {
  #responder: Responder | undefined;
  #mainFrame: string | undefined;
  #queue = Promise.resolve();
  #lastRequest = 0;
  #failure: Error | undefined;

  private constructor(
    private readonly browser: Browser,
    private readonly session: CDPSession,
  ) {}

  static async open(browser: Browser): Promise<Tab> {
    const tab = new Tab(browser, await browser.newBrowserCDPSession());
    tab.session.on("Fetch.requestPaused", (paused) => tab.#enqueue(paused));
    await tab.session.send("Fetch.enable");
    return tab;
  }

  /** False if the page did not finish loading, as when a script never ends. */
  async visit(url: string, responder: Responder, signal: AbortSignal): Promise<boolean> {
    const context = await this.browser.newContext({
      serviceWorkers: "block",
      acceptDownloads: false,
      viewport: { width: 1360, height: 1020 },
    });
    const stop = new AbortController();
    [this.#responder, this.#mainFrame] = [responder, undefined];
    try {
      await context.clock.install();
      const page = await context.newPage();
      const load = async (): Promise<boolean> => {
        await page.goto(url, { timeout: 0, waitUntil: "commit" });
        await this.#settle();
        await page.evaluate(SCROLL);
        await context.clock.fastForward(SKIPPED_MILLISECONDS);
        await this.#settle();
        return true;
      };
      const timeout = sleep(MAX_PAGE_MILLISECONDS, false, { signal: AbortSignal.any([signal, stop.signal]) });
      return await Promise.race([load(), timeout].map((outcome) => outcome.catch(() => false)));
    } finally {
      stop.abort();
      this.#responder = undefined;
      await context.close();
      await this.#queue;
      this.#throwIfStopped(signal);
    }
  }

  #throwIfStopped(signal: AbortSignal): void {
    signal.throwIfAborted();
    if (this.#failure) throw this.#failure;
  }

  async #settle(): Promise<void> {
    const start = (this.#lastRequest = performance.now());
    while (
      performance.now() - this.#lastRequest < QUIET_MILLISECONDS &&
      performance.now() - start < MAX_SETTLING_MILLISECONDS
    ) {
      await sleep(QUIET_MILLISECONDS / 10);
      await this.#queue;
    }
  }

  #enqueue(paused: PausedRequest): void {
    const responder = this.#responder;
    this.#queue = this.#queue
      .then(async () => {
        await this.#fulfil(paused, await this.#responseTo(paused, responder));
        this.#lastRequest = performance.now();
      })
      .catch((error: unknown) => void (this.#failure ??= error as Error));
  }

  async #responseTo(
    { request, frameId, resourceType }: PausedRequest,
    responder: Responder | undefined,
  ): Promise<ReplayResponse | undefined> {
    const { method, postDataEntries = [] } = request;
    const isDocument = resourceType === "Document";
    // A second document in the main frame is a navigation, and no asset. A 204 keeps the browser on the page.
    if (method === "OPTIONS" || (isDocument && frameId === this.#mainFrame))
      return { status: 204, headers: {}, body: NO_BODY };
    if (isDocument) this.#mainFrame ??= frameId;
    const body = Buffer.concat(postDataEntries.map(({ bytes = "" }) => Buffer.from(bytes, "base64")));
    const isPlain = method === "GET" || method === "HEAD";
    return responder?.({
      url: isPlain ? request.url : submissionOf(request.url, method, headerOf(request, "content-type") ?? "", body).url,
      isDocument,
      isPrefetch: resourceType === "Prefetch" || headerOf(request, "sec-purpose") !== undefined,
    });
  }

  async #fulfil(
    { requestId, request }: PausedRequest,
    response: ReplayResponse = { status: 404, headers: {}, body: NO_BODY },
  ): Promise<void> {
    // A viewer serves everything from one origin, so no request fails there for crossing origins.
    const headers = {
      ...response.headers,
      "access-control-allow-origin": headerOf(request, "origin") ?? "*",
      "access-control-allow-credentials": "true",
      "access-control-allow-headers": headerOf(request, "access-control-request-headers") ?? "*",
      "access-control-allow-methods": headerOf(request, "access-control-request-method") ?? "*",
    };
    await this.session
      .send("Fetch.fulfillRequest", {
        requestId,
        responseCode: response.status,
        responsePhrase: "Archived",
        responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
        body: response.body.toString("base64"),
      })
      // The page may have dropped the request meanwhile, or Chromium may refuse a header.
      .catch(() => this.session.send("Fetch.failRequest", { requestId, errorReason: "Failed" }).catch(() => undefined));
  }
}

function headerOf({ headers }: PausedRequest["request"], name: string): string | undefined {
  return Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
}
