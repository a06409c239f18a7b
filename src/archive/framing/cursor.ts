import { setImmediate as nextTurn } from "node:timers/promises";
import { containerOf } from "../containers/container.js";
import { NO_BYTES, plainPieces, type Container, type Fault, type Piece } from "../containers/piece.js";
import { openStored, type OpenStored } from "../containers/stored.js";
import type { Place, Source } from "../record.js";
import { ARC } from "./arc.js";
import type { Grammar } from "./grammar.js";
import { WARC } from "./warc.js";

/** A gzip member or zstd frame. `start` and `stop` are positions; `offset` and `end` are the same points as stored. */
export interface Member {
  start: number;
  offset: number;
  stop?: number;
  end?: number;
  opensRecord: boolean;
}

/** Reads are synchronous, so after this many bytes the event loop gets a turn, for signals and progress. */
const BYTES_PER_TURN = 1 << 22;
/** A small piece counts as this much, since node:zlib frees the engine that made it only on such a turn. */
const LEAST_PIECE_BYTES = 1 << 14;

/**
 * A window that moves forward over a source's decompressed bytes, which it numbers by position. It shows one stretch
 * at a time. A stretch ends at a fault, and between two members that each open a record, so no damage reaches further.
 */
export class Cursor {
  readonly grammar: Grammar;
  /** What ended the stretch, once the window has come that far. */
  fault: (Fault & { member: Member }) | undefined;
  /** The position after the last byte read so far. */
  reached = 0;
  private window = NO_BYTES;
  /** Unused room behind the window. Bytes once shown are never overwritten. */
  private room = 0;
  private members: Member[] = [];
  private pieces: AsyncIterator<Piece, unknown> | Iterator<Piece, unknown> | undefined;
  private waiting: Piece | undefined;
  private stopped = false;
  private sinceTurn = 0;

  private constructor(
    readonly stored: OpenStored,
    readonly container: Container | undefined,
    format: Source["format"],
    private readonly signal: AbortSignal | undefined,
  ) {
    this.grammar = format === "arc" ? ARC : WARC;
  }

  static async open(source: Source, signal?: AbortSignal): Promise<Cursor> {
    const stored = await openStored(source);
    return new Cursor(stored, await containerOf(stored, source.compression), source.format, signal);
  }

  async close(): Promise<void> {
    await this.pieces?.return?.();
    this.stored.close();
  }

  /** The position of a place. Starts reading afresh unless the place lies ahead in the member at hand. */
  async seek({ offset, skip, memberLength }: Pick<Place, "offset" | "skip"> & Partial<Place>): Promise<number> {
    const member = this.container ? this.members.find((known) => known.offset === offset) : undefined;
    const position = this.container ? (member?.start ?? -Infinity) + skip : offset;
    if (this.pieces && position >= this.reached - this.window.length) return position;
    await this.restart(offset, memberLength);
    return this.container ? skip : offset;
  }

  /** The bytes from a position on: at least `length`, unless the stretch ends first. Keeps those from `keep` on. */
  async view(position: number, length: number, keep = position): Promise<Buffer> {
    if (!this.container && keep > this.reached && keep < this.stored.size) await this.restart(keep);
    while (this.reached < position + length && !this.stopped) await this.pull(keep);
    return this.window.subarray(Math.max(0, this.window.length - (this.reached - position)));
  }

  /** Moves on to the next stretch, which starts at `reached`. False at the end of the source. */
  async nextStretch(): Promise<boolean> {
    const piece = this.waiting ?? (await this.nextPiece());
    this.waiting = this.fault = undefined;
    if (!piece) return false;
    [this.window, this.room, this.members, this.stopped] = [NO_BYTES, 0, [], false];
    this.take(piece);
    return true;
  }

  /** The member that holds a position in the window. */
  memberAt(position: number): Member {
    let [low, high] = [0, this.members.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.members[middle].start <= position) low = middle;
      else high = middle - 1;
    }
    return this.members[low];
  }

  placeAt(position: number): Pick<Place, "offset" | "skip"> {
    if (!this.container) return { offset: position, skip: 0 };
    const { offset, start } = this.memberAt(position);
    return { offset, skip: position - start };
  }

  private async restart(offset: number, memberLength?: number): Promise<void> {
    await this.pieces?.return?.();
    const holdsRecord = (bytes: Buffer): boolean => this.grammar.opens(bytes) || this.grammar.find(bytes) >= 0;
    this.pieces = this.container?.pieces(offset, holdsRecord, memberLength) ?? plainPieces(this.stored, offset);
    [this.window, this.room, this.members, this.stopped] = [NO_BYTES, 0, [], false];
    this.waiting = this.fault = undefined;
    this.reached = this.container ? 0 : offset;
  }

  private async nextPiece(): Promise<Piece | undefined> {
    const next = await this.pieces?.next();
    if (!next || next.done) return undefined;
    if ((this.sinceTurn += Math.max(next.value.bytes.length, LEAST_PIECE_BYTES)) >= BYTES_PER_TURN) {
      this.sinceTurn = 0;
      await nextTurn();
      this.signal?.throwIfAborted();
    }
    return next.value;
  }

  private async pull(keep: number): Promise<void> {
    const piece = await this.nextPiece();
    const last = this.members.at(-1);
    if (!piece || (last?.opensRecord && piece.offset !== last.offset && this.grammar.opens(piece.bytes))) {
      this.waiting = piece;
      this.stopped = true;
      return;
    }
    this.window = this.window.subarray(Math.max(0, this.window.length - (this.reached - keep)));
    if (this.members.length > 1 && this.members[1].start < keep) {
      this.members.splice(0, this.members.indexOf(this.memberAt(keep)));
    }
    this.take(piece);
  }

  private take({ bytes, offset, end, fault }: Piece): void {
    let member = this.members.at(-1);
    if (member?.offset !== offset) {
      this.members.push((member = { start: this.reached, offset, opensRecord: this.grammar.opens(bytes) }));
    }
    this.append(bytes);
    if (end !== undefined) [member.stop, member.end] = [this.reached, end];
    if (fault) [this.fault, this.stopped] = [{ ...fault, member }, true];
  }

  private append(bytes: Buffer): void {
    const { window } = this;
    const length = window.length + bytes.length;
    this.reached += bytes.length;
    if (window.length === 0) {
      [this.window, this.room] = [bytes, 0];
      return;
    }
    if (bytes.length > this.room) {
      const larger = Buffer.allocUnsafeSlow(length + window.length);
      window.copy(larger);
      [this.window, this.room] = [larger, larger.length - window.length];
    }
    this.window = Buffer.from(this.window.buffer, this.window.byteOffset, length);
    bytes.copy(this.window, window.length);
    this.room -= bytes.length;
  }
}
