import { SitecarveError } from "../run/errors.js";
import { Cursor } from "./framing/cursor.js";
import { headerAt } from "./framing/record-reader.js";
import { MAX_HELD_BYTES, sourceName, type ArchiveRecord, type Place, type Source } from "./record.js";

/** Reads records again, by their places. In ascending order, even a file that is one gzip member is read only once. */
export class Seeker {
  private opened: Promise<Cursor> | undefined;

  constructor(
    readonly source: Source,
    private readonly signal?: AbortSignal,
  ) {}

  async recordAt(place: Place): Promise<ArchiveRecord> {
    const cursor = await this.cursor();
    const position = await cursor.seek(place);
    const header = await headerAt(cursor, position);
    if (!header) throw inputChangedError(this.source, place);
    const { type, url, fields, head, contentLength } = header;
    const blockLength = place.length - head.length;
    const held = Math.min(blockLength, MAX_HELD_BYTES);
    const block = (await cursor.view(position + head.length, held, position)).subarray(0, held);
    if (block.length !== held || blockLength > contentLength) throw inputChangedError(this.source, place);
    return { type, url, fields, head, block, blockLength, cut: blockLength < contentLength, place };
  }

  /** The whole block, however long. The first piece is `record.block`. */
  async *blockOf({ head, block, blockLength, place }: ArchiveRecord): AsyncGenerator<Buffer> {
    yield block;
    if (block.length === blockLength) return;
    const cursor = await this.cursor();
    const start = (await cursor.seek(place)) + head.length;
    for (let done = block.length; done < blockLength;) {
      const bytes = (await cursor.view(start + done, 1)).subarray(0, blockLength - done);
      if (bytes.length === 0) throw inputChangedError(this.source, place);
      yield bytes;
      done += bytes.length;
    }
  }

  /** Bytes as stored. */
  async read(offset: number, length: number): Promise<Buffer> {
    this.signal?.throwIfAborted();
    const bytes = (await this.cursor()).stored.read(offset, length);
    if (bytes.length < length) throw inputChangedError(this.source, { offset });
    return bytes;
  }

  async close(): Promise<void> {
    await (await this.opened?.catch(() => undefined))?.close();
  }

  private cursor(): Promise<Cursor> {
    return (this.opened ??= Cursor.open(this.source, this.signal));
  }
}

/** Closes the seeker when `use` ends. */
export async function withSeeker<Result>(
  source: Source,
  use: (seeker: Seeker) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const seeker = new Seeker(source, signal);
  try {
    return await use(seeker);
  } finally {
    await seeker.close();
  }
}

export function inputChangedError(source: Source, { offset }: Pick<Place, "offset">): SitecarveError {
  const message = `${sourceName(source)} has changed at offset ${offset} since it was read. Run the command again.`;
  return new SitecarveError("input-changed", message);
}
