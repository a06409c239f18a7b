// What to look for: the text and the payloads of what is taken down.
import { ANSWER_TYPES, NONE, type Crawl } from "../../crawl/crawl.js";
import { MAIN, MARGIN, UNMARKED } from "../../features/markup/zones.js";
import { detach } from "../../run/detach.js";
import { contentsOf, relationsOf, type Relations } from "../content.js";
import {
  FINGERPRINT_LENGTH,
  FingerprintsBuilder,
  SHORT_TAIL_LENGTH,
  TAIL_LENGTH,
  type Fingerprints,
} from "./fingerprints.js";
import { normalise } from "./normalise.js";
import { textPiecesOf, type TextPiece } from "./text-pieces.js";

/** What a fingerprint was made from: a payload, a title, an address or a sentence. */
export interface Snippet {
  readonly kind: "payload" | TextPiece["kind"];
  readonly zone: number;
  /** It is too short to show a copy by itself, as "Office hours are on Monday" is. */
  readonly isShort: boolean;
  readonly fingerprintCount: number;
  /** How it starts. */
  readonly excerpt: string;
}

/** One address that is taken down, and its fingerprints. */
export interface RemovedItem extends Relations {
  readonly address: number;
  readonly fingerprints: Set<number>;
  /** By fingerprint, the page that the heading above its text links to. */
  readonly headingLinks: Map<number, number>;
  /** Whether its text is looked for, beside its payload. */
  readonly searchesText: boolean;
  /** The length of its shortest payload. */
  bytes: number;
}

/** What one pass over the records looks for. */
export interface RemovedContent {
  readonly fingerprints: Fingerprints;
  /** By fingerprint. */
  readonly snippets: readonly Snippet[];
  readonly items: readonly RemovedItem[];
}

export type AddressToFind = Pick<RemovedItem, "address" | "searchesText">;

/** They cover about 16 million characters. More are looked for in a further pass, so that memory has a bound. */
const FINGERPRINTS_PER_PASS = 1_000_000;
const ADDRESSES_READ_TOGETHER = 200;
const EXCERPT_LENGTH = 70;

const PAYLOAD_SNIPPET: Snippet = { kind: "payload", zone: UNMARKED, isShort: false, fingerprintCount: 1, excerpt: "" };

/** Reads the addresses' records, and yields their content in as many parts as there must be passes. */
export async function* removedContentOf(
  crawl: Crawl,
  toFind: readonly AddressToFind[],
  signal: AbortSignal,
): AsyncGenerator<RemovedContent> {
  let builder = new RemovedContentBuilder(crawl);
  for (let first = 0; first < toFind.length; first += ADDRESSES_READ_TOGETHER) {
    if (builder.fingerprints.count >= FINGERPRINTS_PER_PASS) {
      yield builder.finish();
      builder = new RemovedContentBuilder(crawl);
    }
    await builder.add(toFind.slice(first, first + ADDRESSES_READ_TOGETHER), signal);
  }
  yield builder.finish();
}

class RemovedContentBuilder {
  readonly fingerprints = new FingerprintsBuilder();
  readonly #snippets: Snippet[] = [];
  readonly #items: RemovedItem[] = [];

  constructor(private readonly crawl: Crawl) {}

  async add(toFind: readonly AddressToFind[], signal: AbortSignal): Promise<void> {
    const { addresses, records } = this.crawl;
    const items = new Map<number, RemovedItem>();
    for (const { address, searchesText } of toFind)
      items.set(address, {
        address,
        searchesText,
        fingerprints: new Set(),
        headingLinks: new Map(),
        alternates: [],
        bytes: Infinity,
      });
    const withText = new Set<RemovedItem>();
    const isAnswer = (record: number): boolean =>
      ANSWER_TYPES.includes(records.type(record)) && Math.floor(records.status(record) / 100) === 2;
    const answers = [...items.keys()].flatMap((address) => [...addresses.records(address)].filter(isAnswer));
    for await (const [record, content] of contentsOf(this.crawl, answers, signal)) {
      const [address, url] = [records.address(record), records.url(record)];
      const item = items.get(address) as RemovedItem;
      if (content.length > 0)
        this.#note(item, [this.fingerprints.addPayload(content.body, content.length)], PAYLOAD_SNIPPET);
      item.bytes = Math.min(item.bytes, content.length);
      if (!item.searchesText) continue;
      const { canonical, alternates } = relationsOf(url, content);
      item.canonical ??= canonical;
      item.alternates = item.alternates.concat(alternates);
      const pieces = textPiecesOf(content);
      this.#addPieces(item, [{ text: addresses.text(address), kind: "address", zone: MAIN }, ...pieces], url);
      if (pieces.some(isLongPassage)) withText.add(item);
    }

    // A page that scripts draw has its text only in what the crawler saw.
    const withoutText = [...items.values()].filter((item) => item.searchesText && !withText.has(item));
    const rendered = withoutText.flatMap(({ address }) => renderedTexts(this.crawl, address));
    for await (const [record, content] of contentsOf(this.crawl, rendered, signal))
      this.#addPieces(items.get(records.subject(record)) as RemovedItem, textPiecesOf(content), records.url(record));
    this.#items.push(...items.values());
  }

  finish(): RemovedContent {
    return { fingerprints: this.fingerprints.finish(), snippets: this.#snippets, items: this.#items };
  }

  #addPieces(item: RemovedItem, pieces: readonly TextPiece[], url: string): void {
    const { addresses } = this.crawl;
    for (const piece of pieces) {
      const { headingLink } = piece;
      const linked = headingLink === undefined ? NONE : addresses.find(URL.parse(headingLink, url)?.href ?? "");
      for (const sentence of piece.kind === "passage" ? sentencesOf(piece.text) : [piece.text]) {
        const fingerprints = this.#addSentence(item, { ...piece, text: sentence });
        if (linked === NONE) continue;
        for (const fingerprint of fingerprints) item.headingLinks.set(fingerprint, addresses.landing(linked));
      }
    }
  }

  /** Adds a sentence, a title or an address, and returns its fingerprints. */
  #addSentence(item: RemovedItem, { text, kind, zone }: TextPiece): number[] {
    // A title of two words can be a person's name, so it is looked for even if it is short.
    const minLength = kind === "title" && /\S\s+\S/.test(text) ? SHORT_TAIL_LENGTH : TAIL_LENGTH;
    return normalise(Buffer.from(text)).flatMap((normalised) => {
      if (normalised.length < minLength) return [];
      // Of an address or a title, only the end is looked for. That tells /people/ann from its neighbours.
      const part = kind === "passage" ? normalised : normalised.subarray(-FINGERPRINT_LENGTH);
      const fingerprints = this.fingerprints.addText(part);
      const isShort = normalised.length < FINGERPRINT_LENGTH;
      const snippet = { kind, zone, isShort, fingerprintCount: fingerprints.length, excerpt: excerptOf(text) };
      this.#note(item, fingerprints, snippet);
      return fingerprints;
    });
  }

  /**
   * Text that was first met in a margin may be content elsewhere, and then counts as that. A title stays a title,
   * though a breadcrumb repeats it.
   */
  #note(item: RemovedItem, fingerprints: readonly number[], snippet: Snippet): void {
    for (const fingerprint of fingerprints) {
      item.fingerprints.add(fingerprint);
      const earlier = this.#snippets.at(fingerprint);
      if (!earlier || (earlier.zone === MARGIN && earlier.kind === snippet.kind)) this.#snippets[fingerprint] = snippet;
    }
  }
}

function isLongPassage({ text, kind, zone }: TextPiece): boolean {
  return kind === "passage" && zone !== MARGIN && text.trim().length > FINGERPRINT_LENGTH;
}

/** The records of the text that Browsertrix saw in a page. */
function renderedTexts({ addresses, records }: Crawl, page: number): number[] {
  const captured = new Set([...addresses.records(page)].flatMap((record) => [...records.capture(record)]));
  return [...captured].filter(
    (record) => records.subject(record) === page && records.url(record).startsWith("urn:text"),
  );
}

/** A short sentence is joined to the next. One with no letter, such as the line numbers of some code, is dropped. */
function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  for (const sentence of text.split(/(?<=[.!?])(?=\s)|(?<=。)/)) {
    const last = sentences.at(-1);
    if (last === undefined || normalise(Buffer.from(last))[0].length >= FINGERPRINT_LENGTH) sentences.push(sentence);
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
