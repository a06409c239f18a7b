// What to look for: the text and the payloads of what is taken down.
import { ANSWER_TYPES, NONE, type Crawl } from "../../crawl/crawl.js";
import { detach } from "../../features/detach.js";
import { MAIN, MARGIN, UNMARKED } from "../../features/zones.js";
import { contentsOf, relationsOf, type Relations } from "../content.js";
import { lettersOf } from "./letters.js";
import { LONGEST, NeedleList, SHORT, SHORTEST, type Needles } from "./needles.js";
import { piecesOf, type Piece } from "./text.js";

/** What a needle was cut from: a payload, a name or a sentence. */
export interface Origin {
  readonly kind: "payload" | Piece["kind"];
  readonly zone: number;
  /** It is too short to show a copy by itself, as "Office hours are on Monday" is. */
  readonly isShort: boolean;
  /** How many were cut from it. */
  readonly needles: number;
  /** How it starts. */
  readonly excerpt: string;
}

/** One address that is taken down. */
export interface Target extends Relations {
  readonly address: number;
  readonly needles: Set<number>;
  /** By needle, the page that the heading above it links to. */
  readonly under: Map<number, number>;
  /** Whether its text is looked for, beside its payload. */
  readonly readsText: boolean;
  /** The length of its shortest payload. */
  bytes: number;
}

export interface Wanted {
  readonly needles: Needles;
  /** By needle. */
  readonly origins: readonly Origin[];
  readonly targets: readonly Target[];
}

/** An address, and whether its text counts beside its payload. */
export type Sought = readonly [address: number, readsText: boolean];

/** They cover about 16 million letters. More are looked for in a further pass, so that memory has a bound. */
const NEEDLES_IN_A_PASS = 1_000_000;
const ADDRESSES_READ_TOGETHER = 200;
const EXCERPT_LENGTH = 70;

const PAYLOAD: Origin = { kind: "payload", zone: UNMARKED, isShort: false, needles: 1, excerpt: "" };

export async function* wantedFrom(
  crawl: Crawl,
  sought: readonly Sought[],
  signal: AbortSignal,
): AsyncGenerator<Wanted> {
  let builder = new WantedBuilder(crawl);
  for (let first = 0; first < sought.length; first += ADDRESSES_READ_TOGETHER) {
    if (builder.list.count >= NEEDLES_IN_A_PASS) {
      yield builder.finish();
      builder = new WantedBuilder(crawl);
    }
    await builder.add(sought.slice(first, first + ADDRESSES_READ_TOGETHER), signal);
  }
  yield builder.finish();
}

class WantedBuilder {
  readonly list = new NeedleList();
  readonly #origins: Origin[] = [];
  readonly #targets: Target[] = [];

  constructor(private readonly crawl: Crawl) {}

  async add(sought: readonly Sought[], signal: AbortSignal): Promise<void> {
    const { addresses, records } = this.crawl;
    const targets = new Map<number, Target>();
    for (const [address, readsText] of sought)
      targets.set(address, {
        address,
        readsText,
        needles: new Set(),
        under: new Map(),
        alternates: [],
        bytes: Infinity,
      });
    const withText = new Set<Target>();
    const isAnswer = (record: number): boolean =>
      ANSWER_TYPES.includes(records.type(record)) && Math.floor(records.status(record) / 100) === 2;
    const answers = [...targets.keys()].flatMap((address) => [...addresses.records(address)].filter(isAnswer));
    for await (const [record, content] of contentsOf(this.crawl, answers, signal)) {
      const [address, url] = [records.address(record), records.url(record)];
      const target = targets.get(address) as Target;
      if (content.length > 0) this.#note(target, [this.list.addPayload(content.body, content.length)], PAYLOAD);
      target.bytes = Math.min(target.bytes, content.length);
      if (!target.readsText) continue;
      const { canonical, alternates } = relationsOf(url, content);
      target.canonical ??= canonical;
      target.alternates = target.alternates.concat(alternates);
      const pieces = piecesOf(content);
      this.#addPieces(target, [{ text: addresses.text(address), kind: "address", zone: MAIN }, ...pieces], url);
      if (pieces.some(({ text, kind, zone }) => kind === "passage" && zone !== MARGIN && text.trim().length > LONGEST))
        withText.add(target);
    }

    // A page that scripts draw has its text only in what the crawler saw.
    const blank = [...targets.values()].filter((target) => target.readsText && !withText.has(target));
    const seen = blank.flatMap(({ address }) => renderedTexts(this.crawl, address));
    for await (const [record, content] of contentsOf(this.crawl, seen, signal))
      this.#addPieces(targets.get(records.subject(record)) as Target, piecesOf(content), records.url(record));
    this.#targets.push(...targets.values());
  }

  finish(): Wanted {
    return { needles: this.list.finish(), origins: this.#origins, targets: this.#targets };
  }

  #addPieces(target: Target, pieces: readonly Piece[], url: string): void {
    const { addresses } = this.crawl;
    for (const { text, kind, zone, under } of pieces) {
      const linked = under === undefined ? NONE : addresses.find(URL.parse(under, url)?.href ?? "");
      for (const sentence of kind === "passage" ? sentencesOf(text) : [text]) {
        for (const letters of lettersOf(Buffer.from(sentence))) {
          // Two words can be a person's name, and one is seldom anything.
          if (letters.length < (kind === "name" && /\S\s+\S/.test(text) ? SHORTEST : SHORT)) continue;
          // The end of an address tells it from its neighbours.
          const needles = this.list.addText(kind === "passage" ? letters : letters.subarray(-LONGEST));
          const isShort = letters.length < LONGEST;
          this.#note(target, needles, { kind, zone, isShort, needles: needles.length, excerpt: excerptOf(sentence) });
          for (const needle of linked === NONE ? [] : needles) target.under.set(needle, addresses.landing(linked));
        }
      }
    }
  }

  /** What is in a side bar here can be the content there. A title stays one, though a breadcrumb repeats it. */
  #note(target: Target, needles: readonly number[], origin: Origin): void {
    for (const needle of needles) {
      target.needles.add(needle);
      const earlier = this.#origins.at(needle);
      if (!earlier || (earlier.zone === MARGIN && earlier.kind === origin.kind)) this.#origins[needle] = origin;
    }
  }
}

/** The records of the text that Browsertrix saw in a page. */
function renderedTexts({ addresses, records }: Crawl, page: number): number[] {
  const captured = new Set([...addresses.records(page)].flatMap((record) => [...records.capture(record)]));
  return [...captured].filter(
    (record) => records.subject(record) === page && records.url(record).startsWith("urn:text"),
  );
}

/** A short one goes with the next. The line numbers of a listing are none. */
function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  for (const sentence of text.split(/(?<=[.!?])(?=\s)|(?<=。)/)) {
    const last = sentences.at(-1);
    if (last === undefined || lettersOf(Buffer.from(last))[0].length >= LONGEST) sentences.push(sentence);
    else sentences[sentences.length - 1] += sentence;
  }
  return sentences.filter((sentence) => /\p{L}/u.test(sentence));
}

function excerptOf(text: string): string {
  const line = text
    .trimStart()
    .slice(0, 8 * EXCERPT_LENGTH)
    .replace(/\s+/g, " ")
    .trimEnd();
  return detach(line.length > EXCERPT_LENGTH ? `${Array.from(line).slice(0, EXCERPT_LENGTH).join("")}…` : line);
}
