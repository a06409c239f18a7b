import { decodeHTML } from "entities/decode";
import type { GroupReader } from "./groups/reader.js";
import { INLINE } from "./groups/word-groups.js";
import type { Listener, Tag } from "./markup/listener.js";
import { MAIN, MARGIN, Zones } from "./zones.js";

/** One token, which `passagesIn` unpacks. A token for each passage would cost more than reading the page. */
export const PASSAGES_GROUP = "text passages";

/** A sentence, a heading, a cell, a part of the title, or the name of a picture. */
export interface Passage {
  /** A hash, in which spaces and markup have no part. */
  readonly text: number;
  /** Another, in which all words with a digit are alike, as the dates and tokens of two visits are. */
  readonly shape: number;
  /** In characters, up to `LONGEST`. */
  readonly length: number;
  readonly zone: number;
}

const LONGEST = 255;
const MOST_PASSAGES = 200_000;
const BYTES = 8;

const MEDIA_NAME = /\.(?:a?png|jpe?g|gif|webp|avif|svg|ico|bmp)$/i;
const EMBEDS = new Set(["img", "video", "audio", "source", "iframe", "embed"]);
export const TITLE_SEPARATOR = /\s[-–—·|:»]+\s/;

const [FNV_START, FNV_PRIME] = [0x811c9dc5 | 0, 0x01000193];
const [AMPERSAND, SPACE, NO_BREAK_SPACE, FULL_STOP, ZERO, NINE, NUMBER_SIGN, WIDE_STOP] = Array.from(
  "& \u00a0.09#。",
  (character) => character.charCodeAt(0),
);
/** From here on come the scripts that put no spaces between words. */
const FIRST_UNSPACED = 0x3000;

/** What a page shows, passage by passage, for telling whether it has changed. Links in its margins are left out. */
export const passagesGroup: GroupReader = {
  groups: [PASSAGES_GROUP],

  listen(page) {
    const reader = new PassageReader();
    return {
      ...reader.listener,
      end() {
        // A title holds the site's name beside the page's own, as a header does.
        for (const part of page.title()?.split(TITLE_SEPARATOR) ?? []) reader.addWhole(part, MARGIN);
        page.group(PASSAGES_GROUP)?.addDetached(reader.finish(), 1);
      },
    };
  },
};

/** In the page's order, with the parts of its title last. */
export function passagesIn(token: string): Passage[] {
  const bytes = Buffer.from(token, "base64");
  const passages: Passage[] = [];
  for (let at = 0; at + BYTES <= bytes.length; at += BYTES) {
    const rest = bytes.readInt32LE(at + 4);
    passages.push({ text: bytes.readInt32LE(at), shape: rest >>> 10, length: (rest >>> 2) & LONGEST, zone: rest & 3 });
  }
  return passages;
}

class PassageReader {
  /** Two numbers for each passage. */
  readonly #packed: number[] = [];
  readonly #zones = new Zones();
  /** That of the passage being read. */
  #zone = this.#zones.current;
  #inMarginLink = false;
  /** Its text is for the reader to edit or copy, and often holds a token. */
  #inTextarea = false;
  #text = FNV_START;
  #shape = FNV_START;
  #shapeBeforeWord = FNV_START;
  #wordHasDigit = false;
  #afterStop = false;
  #length = 0;

  readonly listener: Listener = {
    open: (tag) => {
      if (tag.name === "a") this.#inMarginLink = this.#zone === MARGIN && tag.attribute("href") !== undefined;
      if (isInline(tag.name)) return;
      this.#inTextarea = tag.name === "textarea";
      this.#endPassage();
      if (EMBEDS.has(tag.name)) this.#addEmbed(tag);
      else if (!tag.selfClosing && this.#zones.enter(tag) === MAIN) this.#inMarginLink = false;
      this.#zone = this.#zones.current;
    },
    close: (name) => {
      if (name === "a") this.#inMarginLink = false;
      if (isInline(name)) return;
      this.#inTextarea = false;
      this.#endPassage();
      if (this.#zones.leave(name)) this.#inMarginLink = false;
      this.#zone = this.#zones.current;
    },
    written: (run) => {
      if (!this.#inTextarea && !this.#inMarginLink) this.#read(run, 0, run.length, AMPERSAND);
    },
  };

  addWhole(text: string, zone: number): void {
    this.#endPassage();
    this.#zone = zone;
    this.#read(text, 0, text.length);
    this.#endPassage();
    this.#zone = this.#zones.current;
  }

  /** Never empty, so that a blank page has a token too. */
  finish(): string {
    this.#endPassage();
    const bytes = Buffer.allocUnsafe(4 * this.#packed.length);
    this.#packed.forEach((number, at) => bytes.writeInt32LE(number, 4 * at));
    return bytes.toString("base64") || "=";
  }

  /**
   * By the end of its path, since hosts, numbered folders and queries change with every release of a site. The query
   * counts where a script serves the picture.
   */
  #addEmbed(tag: Tag): void {
    const source = tag.attribute("data-src") ?? tag.attribute("src") ?? "";
    if (this.#zone === MARGIN || source.startsWith("data:")) return;
    const [path, query = ""] = source.split("#", 1)[0].split("?", 2);
    const [name, folder = ""] = path
      .replace(/^(?:\w+:)?\/\/[^/]*/, "")
      .split("/")
      .reverse();
    const isServed = tag.name === "img" && !MEDIA_NAME.test(name);
    this.addWhole(`${/[\d.]/.test(folder) ? "" : folder}/${name}${isServed ? query : ""}`, this.#zone);
  }

  /** Most of `diff`'s extra time is spent here, so a word's plain letters are hashed in a loop of their own. */
  #read(run: string, start: number, end: number, entityStart = -1): void {
    for (let at = start; at < end; at++) {
      let code = run.charCodeAt(at);
      if (code > NINE && code < NO_BREAK_SPACE) {
        let text = this.#text;
        let shape = this.#shape;
        const first = at;
        do {
          text = Math.imul(text ^ code, FNV_PRIME);
          shape = Math.imul(shape ^ code, FNV_PRIME);
        } while (++at < end && (code = run.charCodeAt(at)) > NINE && code < NO_BREAK_SPACE);
        this.#text = text;
        this.#shape = shape;
        this.#length += at - first;
        this.#afterStop = false;
        if (at === end) return;
      }
      if (code === entityStart) {
        const decoded = decodeHTML(run.slice(at, end));
        this.#read(decoded, 0, decoded.length);
        return;
      }
      if (code <= SPACE || code === NO_BREAK_SPACE || code >= FIRST_UNSPACED) {
        if (this.#afterStop) this.#endPassage();
        else this.#endWord();
        if (code < FIRST_UNSPACED) continue;
      }
      this.#text = Math.imul(this.#text ^ code, FNV_PRIME);
      this.#shape = Math.imul(this.#shape ^ code, FNV_PRIME);
      this.#length++;
      if (code <= NINE && code >= ZERO) this.#wordHasDigit = true;
      this.#afterStop = code === FULL_STOP || code === WIDE_STOP;
    }
  }

  #endWord(): void {
    if (this.#wordHasDigit) this.#shape = Math.imul(this.#shapeBeforeWord ^ NUMBER_SIGN, FNV_PRIME);
    this.#shapeBeforeWord = this.#shape;
    this.#wordHasDigit = false;
  }

  /** Past the limit, the rest of the page is one passage, so that a change in it still shows. */
  #endPassage(): void {
    if (this.#length === 0) return;
    this.#endWord();
    const rest = ((this.#shape ^ (this.#shape >>> 22)) << 10) | (Math.min(this.#length, LONGEST) << 2) | this.#zone;
    if (this.#packed.length < 2 * MOST_PASSAGES) this.#packed.push(this.#text, rest);
    else this.#packed[2 * MOST_PASSAGES - 2] = Math.imul(this.#packed[2 * MOST_PASSAGES - 2] ^ this.#text, FNV_PRIME);
    this.#text = this.#shape = this.#shapeBeforeWord = FNV_START;
    this.#length = 0;
    this.#afterStop = false;
  }
}

/** Most tags are one of the first two, and comparing is quicker than hashing. */
function isInline(name: string): boolean {
  return name === "a" || name === "span" || INLINE.has(name);
}
