import { decodeHTML } from "entities/decode";
import type { Listener } from "../markup/read-markup.js";
import type { Tag } from "../markup/tag.js";
import { INLINE_ELEMENTS, MAIN, MARGIN, Zones } from "../markup/zones.js";
import type { GroupReader } from "./reader.js";

/** One token, which `passagesIn` unpacks. A token for each passage would cost more than reading the page. */
export const PASSAGES_GROUP = "text passages";

const MAX_LENGTH = 255;
/** `diff` tells this many of a page's passages apart. The rest count as one. */
const MAX_PASSAGES = 200_000;
const PASSAGE_BYTES = 8;

const MEDIA_NAME = /\.(?:a?png|jpe?g|gif|webp|avif|svg|ico|bmp)$/i;
const EMBEDS = new Set(["img", "video", "audio", "source", "iframe", "embed"]);
export const TITLE_SEPARATOR = /\s[-–—·|:»]+\s/;

const [FNV_START, FNV_PRIME] = [0x811c9dc5 | 0, 0x01000193];
const [AMPERSAND, SPACE, NO_BREAK_SPACE, FULL_STOP, ZERO, NINE, NUMBER_SIGN, IDEOGRAPHIC_FULL_STOP] = Array.from(
  "& \u00a0.09#。",
  (character) => character.charCodeAt(0),
);
/** From here on come the scripts that put no spaces between words. */
const FIRST_UNSPACED = 0x3000;

/** A sentence, a heading, a cell, a part of the title, or the name of a picture. */
export interface Passage {
  /** A hash of its text, in which spaces and markup have no part. */
  readonly text: number;
  /** A hash in which all words with a digit are alike, so that "Updated 3 May" and "Updated 4 May" have one shape. */
  readonly shape: number;
  /** In characters, up to `MAX_LENGTH`. */
  readonly length: number;
  readonly zone: number;
}

/** What a page shows, passage by passage, for telling whether it has changed. Links in its margins are left out. */
export const passagesReader: GroupReader = {
  groups: [PASSAGES_GROUP],

  listen(page) {
    const hasher = new PassageHasher();
    return {
      ...hasher.listener,
      end() {
        // A title holds the site's name beside the page's own, as a header does.
        for (const part of page.title()?.split(TITLE_SEPARATOR) ?? []) hasher.addWhole(part, MARGIN);
        page.group(PASSAGES_GROUP)?.addDetached(hasher.finish(), 1);
      },
    };
  },
};

/** In the page's order, with the parts of its title last. */
export function passagesIn(token: string): Passage[] {
  const bytes = Buffer.from(token, "base64");
  const passages: Passage[] = [];
  for (let at = 0; at + PASSAGE_BYTES <= bytes.length; at += PASSAGE_BYTES) {
    const rest = bytes.readInt32LE(at + 4);
    passages.push({
      text: bytes.readInt32LE(at),
      shape: rest >>> 10,
      length: (rest >>> 2) & MAX_LENGTH,
      zone: rest & 3,
    });
  }
  return passages;
}

class PassageHasher {
  /** Two numbers for each passage: its text, then its shape (22 bits), length (8) and zone (2). */
  readonly #packed: number[] = [];
  readonly #zones = new Zones();
  /** The zone of the passage being read. */
  #zone = this.#zones.current;
  #inMarginLink = false;
  /** A textarea's text is for the visitor to edit or copy, and often differs with each visit. */
  #inTextarea = false;
  #text = FNV_START;
  #shape = FNV_START;
  #shapeBeforeWord = FNV_START;
  #wordHasDigit = false;
  #afterFullStop = false;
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
    undecodedText: (run) => {
      if (!this.#inTextarea && !this.#inMarginLink) this.#read(run, 0, run.length, AMPERSAND);
    },
  };

  /** Adds a text that is not joined to what comes before or after it. */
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
   * A picture or a player is a passage, named by the end of its path, since hosts, numbered folders and queries change
   * with every release of a site. The query counts where a script serves the picture: `/photo.php?id=7`.
   */
  #addEmbed(tag: Tag): void {
    const source = tag.attribute("data-src") ?? tag.attribute("src") ?? "";
    if (this.#zone === MARGIN || source.startsWith("data:")) return;
    const [path, query = ""] = source.split("#", 1)[0].split("?", 2);
    const [name, folder = ""] = path
      .replace(/^(?:\w+:)?\/\/[^/]*/, "")
      .split("/")
      .reverse();
    const isServedByScript = tag.name === "img" && !MEDIA_NAME.test(name);
    this.addWhole(`${/[\d.]/.test(folder) ? "" : folder}/${name}${isServedByScript ? query : ""}`, this.#zone);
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
        this.#afterFullStop = false;
        if (at === end) return;
      }
      if (code === entityStart) {
        const decoded = decodeHTML(run.slice(at, end));
        this.#read(decoded, 0, decoded.length);
        return;
      }
      if (code <= SPACE || code === NO_BREAK_SPACE || code >= FIRST_UNSPACED) {
        if (this.#afterFullStop) this.#endPassage();
        else this.#endWord();
        if (code < FIRST_UNSPACED) continue;
      }
      this.#text = Math.imul(this.#text ^ code, FNV_PRIME);
      this.#shape = Math.imul(this.#shape ^ code, FNV_PRIME);
      this.#length++;
      if (code <= NINE && code >= ZERO) this.#wordHasDigit = true;
      this.#afterFullStop = code === FULL_STOP || code === IDEOGRAPHIC_FULL_STOP;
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
    const rest = ((this.#shape ^ (this.#shape >>> 22)) << 10) | (Math.min(this.#length, MAX_LENGTH) << 2) | this.#zone;
    if (this.#packed.length < 2 * MAX_PASSAGES) this.#packed.push(this.#text, rest);
    else this.#packed[2 * MAX_PASSAGES - 2] = Math.imul(this.#packed[2 * MAX_PASSAGES - 2] ^ this.#text, FNV_PRIME);
    this.#text = this.#shape = this.#shapeBeforeWord = FNV_START;
    this.#length = 0;
    this.#afterFullStop = false;
  }
}

/** Most tags are one of the first two, and comparing is quicker than hashing. */
function isInline(name: string): boolean {
  return name === "a" || name === "span" || INLINE_ELEMENTS.has(name);
}
