import { constants, crc32, createInflateRaw, gunzipSync, inflateRawSync, type InflateRaw } from "node:zlib";
import {
  FIRST_READ_BYTES,
  LARGEST_READ_BYTES,
  NO_BYTES,
  type AcceptMember,
  type ContainerFormat,
  type Fault,
  type Piece,
} from "./container.js";
import { possibleMemberStarts, type StoredBytes } from "./stored.js";

const MAGIC = Buffer.from([0x1f, 0x8b, 0x08]);
/** The bits of a header's flags byte. */
const [HEADER_CRC, EXTRA, NAME, COMMENT, RESERVED] = [2, 4, 8, 16, 0xe0];
const TRAILER_BYTES = 8;

/** A member that holds more is streamed. */
const LARGEST_UNSTREAMED_BYTES = 1 << 23;
/** Small members are inflated in batches that hold no more than this. */
const LARGEST_BATCH_BYTES = 1 << 19;
/** This much of a possible member is inflated, to see whether it holds a record. */
const PROBE_BYTES = 1 << 11;
/** How far inflate may run on into later members before it meets an error: two stored blocks. */
const OVERRUN_BYTES = 1 << 17;

/** Where a member seems to end in some stored bytes, and how many bytes it then holds. */
interface LikelyMember {
  end: number;
  size: number;
}

/** What zlib's synchronous calls return under `info`. */
interface Inflated {
  buffer: Buffer;
  engine: InflateRaw;
}

export const GZIP: ContainerFormat = {
  extensions: ["gz"],
  hasSignature: (start) => start[0] === MAGIC[0] && start[1] === MAGIC[1],
  open: (stored) => ({
    pieces: (offset, accept, memberLength) => pieces(stored, offset, accept, memberLength),
    findMember: (from, to, accept) => findMember(stored, from, to, accept),
  }),
};

/** The length of the gzip header (RFC 1952) that the bytes start with, or -1. */
export function gzipHeaderLength(bytes: Buffer): number {
  const flags = bytes[3];
  if (bytes.length < 12 || bytes.readUIntBE(0, 3) !== 0x1f8b08 || flags & RESERVED) return -1;
  let length = flags & EXTRA ? 12 + bytes.readUInt16LE(10) : 10;
  if (flags & NAME) length = bytes.indexOf(0, length) + 1 || Infinity;
  if (flags & COMMENT) length = bytes.indexOf(0, length) + 1 || Infinity;
  if (flags & HEADER_CRC) length += 2;
  return length <= bytes.length ? length : -1;
}

/**
 * Members are read in the quickest way that suits them: small ones in batches, most one at a time, and large or damaged
 * ones as a stream.
 */
async function* pieces(
  stored: StoredBytes,
  offset: number,
  accept: AcceptMember,
  memberLength = 0,
): AsyncGenerator<Piece> {
  let ahead = NO_BYTES;
  let readSize = Math.min(memberLength || FIRST_READ_BYTES, LARGEST_READ_BYTES);
  let isLastRead = false;
  // It grows with each member read, so little is wasted if the caller wants one record, or if damage follows.
  let batchLimit = 0;
  while (offset < stored.size) {
    const batch = likelyMembers(ahead, batchLimit);
    if (batch.length > 1) {
      const inflated = inflateBatch(ahead, batch, offset);
      batchLimit = inflated ? batchLimit + batch.length : 0;
      if (!inflated) continue;
      for (const piece of inflated) yield piece;
      const length = batch[batch.length - 1].end;
      [ahead, offset] = [ahead.subarray(length), offset + length];
      continue;
    }
    const member = inflateMember(ahead);
    if (member === "needs-more" && !isLastRead && ahead.length < LARGEST_READ_BYTES) {
      ahead = stored.read(offset, readSize);
      isLastRead = ahead.length < readSize;
      readSize = Math.min(Math.max(2 * readSize, FIRST_READ_BYTES), LARGEST_READ_BYTES);
      continue;
    }
    let end;
    if (typeof member === "string") {
      end = yield* streamMember(stored, offset, gzipHeaderLength(ahead), accept);
    } else {
      end = offset + member.length;
      yield { bytes: member.bytes, offset, end };
    }
    ahead = ahead.subarray(end - offset);
    offset = end;
    batchLimit++;
  }
}

/** The small members that the bytes start with, going by the magic number of the next and the size just before it. */
function likelyMembers(stored: Buffer, limit: number): LikelyMember[] {
  const members: LikelyMember[] = [];
  for (let end = 1, total = 0; members.length < limit;) {
    end = stored.indexOf(MAGIC, end + MAGIC.length);
    const size = end < 0 ? 0 : stored.readUInt32LE(end - 4);
    if (size === 0 || (total += size) > LARGEST_BATCH_BYTES) break;
    members.push({ end, size });
  }
  return members;
}

/**
 * Setting zlib up costs more than inflating a small member does, so one call of gunzip takes several. It checks each,
 * but does not say where each ends. Every true end is among the likely ones, so if their sizes add up to its output,
 * none of them is false. Undefined if they do not.
 */
function inflateBatch(stored: Buffer, members: readonly LikelyMember[], offset: number): Piece[] | undefined {
  const input = stored.subarray(0, members[members.length - 1].end);
  const total = members.reduce((sum, { size }) => sum + size, 0);
  try {
    const options = { info: true, maxOutputLength: total, chunkSize: Math.max(total + 1, constants.Z_MIN_CHUNK) };
    const { buffer, engine } = gunzipSync(input, options) as unknown as Inflated;
    if (buffer.length !== total || engine.bytesWritten !== input.length) return undefined;
    let [start, position] = [0, 0];
    return members.map(({ end, size }) => {
      const piece = { bytes: buffer.subarray(position, position + size), offset: offset + start, end: offset + end };
      [start, position] = [end, position + size];
      return piece;
    });
  } catch {
    return undefined;
  }
}

/**
 * The member that the bytes start with. It is inflated raw and checked here, since gunzip would run on into the next
 * member without a sign.
 */
function inflateMember(stored: Buffer): { bytes: Buffer; length: number } | "needs-more" | "needs-streaming" {
  const start = gzipHeaderLength(stored);
  if (start < 0) return stored.length < FIRST_READ_BYTES ? "needs-more" : "needs-streaming";
  try {
    const options = { info: true, maxOutputLength: LARGEST_UNSTREAMED_BYTES, chunkSize: likelySize(stored) + 1 };
    const { buffer, engine } = inflateRawSync(stored.subarray(start), options) as unknown as Inflated;
    const end = start + engine.bytesWritten;
    if (end + TRAILER_BYTES > stored.length) return "needs-more";
    return stored.readUInt32LE(end) === crc32(buffer)
      ? { bytes: buffer, length: end + TRAILER_BYTES }
      : "needs-streaming";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "Z_BUF_ERROR" ? "needs-more" : "needs-streaming";
  }
}

/** A member ends with its size. Guessing at it saves zlib from joining chunks, and a wrong guess costs only that. */
function likelySize(stored: Buffer): number {
  const next = stored.indexOf(MAGIC, 12);
  const size = stored.readUInt32LE((next < 0 ? stored.length : next) - 4);
  return size >= constants.Z_MIN_CHUNK && size <= LARGEST_UNSTREAMED_BYTES ? size : constants.Z_DEFAULT_CHUNK;
}

/** Reads a large or damaged member, and returns where the next one starts. */
async function* streamMember(
  stored: StoredBytes,
  offset: number,
  headerLength: number,
  accept: AcceptMember,
): AsyncGenerator<Piece, number> {
  let kind: Fault["kind"] = stored.size - offset < 12 && stored.read(offset, 1)[0] === MAGIC[0] ? "cut" : "garbage";
  let reached = offset;
  if (headerLength >= 0) {
    const { end, crc, broken } = yield* inflateStream(stored, offset, offset + headerLength);
    const trailer = stored.read(end, TRAILER_BYTES);
    if (!broken && trailer.length === TRAILER_BYTES && trailer.readUInt32LE() === crc) {
      yield { bytes: NO_BYTES, offset, end: end + TRAILER_BYTES };
      return end + TRAILER_BYTES;
    }
    kind = broken || trailer.length === TRAILER_BYTES ? "corrupt" : "cut";
    reached = end;
  }
  const resume = findMember(stored, Math.max(offset + 1, reached - OVERRUN_BYTES), stored.size, accept);
  if (kind === "cut" && resume < stored.size) kind = "corrupt";
  yield { bytes: NO_BYTES, offset, fault: { kind, resume } };
  return resume;
}

async function* inflateStream(
  stored: StoredBytes,
  offset: number,
  start: number,
): AsyncGenerator<Piece, { end: number; crc: number; broken: boolean }> {
  const inflate = createInflateRaw({ chunkSize: 1 << 18 });
  const output: Buffer[] = [];
  // On bad data zlib raises an error, and never calls back.
  let settle: (error?: Error | null) => void = () => undefined;
  inflate.on("error", (error) => settle(error));
  inflate.on("data", (bytes: Buffer) => output.push(bytes));
  let [end, crc, broken] = [start, 0, false];
  try {
    // zlib drops what it made in a step that fails, so steps start small. It expands none by over 1,032 times.
    for (let step = 1 << 8, more = true; more; step = Math.min(step + (step >> 2), 1 << 16)) {
      const input = stored.read(end, step);
      broken = await new Promise<boolean>((resolve) => inflate.write(input, (settle = (error) => resolve(!!error))));
      more = !broken && start + inflate.bytesWritten === end + step;
      end = start + inflate.bytesWritten;
      while (inflate.read() !== null);
      for (const bytes of output.splice(0)) {
        crc = crc32(bytes, crc);
        yield { bytes, offset };
      }
    }
    return { end, crc, broken };
  } finally {
    inflate.destroy();
  }
}

function findMember(stored: StoredBytes, from: number, to: number, accept: AcceptMember): number {
  for (const offset of possibleMemberStarts(stored, MAGIC, from, to)) {
    const bytes = stored.read(offset, PROBE_BYTES);
    const start = gzipHeaderLength(bytes);
    try {
      if (start >= 0 && accept(inflateRawSync(bytes.subarray(start), { finishFlush: constants.Z_SYNC_FLUSH }))) {
        return offset;
      }
    } catch {
      // The three bytes were a coincidence.
    }
  }
  return to;
}
