import { LF } from "./header-lines.js";

const SIZE_LINE = /^[ \t]*([0-9a-f]{1,12})[ \t]*(?:;.*)?\r?\n$/i;
const LONGEST_SIZE_LINE = 1024;

/**
 * Undoes chunked transfer coding on a body that arrives in pieces. From the first line that is no chunk size, bytes
 * pass unchanged: many crawlers store a body de-chunked under its old header.
 */
export class Dechunker {
  private state: "chunks" | "plain" | "done" = "chunks";
  private line = "";
  private leftInChunk = 0;
  private chunks = 0;

  constructor(private readonly emit: (bytes: Buffer) => void) {}

  push(bytes: Buffer): void {
    let at = 0;
    while (at < bytes.length && this.state === "chunks") {
      at = this.leftInChunk > 0 ? this.readData(bytes, at) : this.readLine(bytes, at);
    }
    if (this.state === "plain") this.emit(bytes.subarray(at));
  }

  end(): void {
    if (this.state === "chunks" && this.chunks === 0) this.passRestUnchanged();
  }

  private readData(bytes: Buffer, at: number): number {
    const data = bytes.subarray(at, at + this.leftInChunk);
    this.leftInChunk -= data.length;
    this.emit(data);
    return at + data.length;
  }

  private readLine(bytes: Buffer, at: number): number {
    const near = bytes.subarray(at, at + LONGEST_SIZE_LINE);
    const length = near.indexOf(LF) + 1 || near.length;
    this.line += near.toString("latin1", 0, length);
    if (this.line.length >= LONGEST_SIZE_LINE) this.passRestUnchanged();
    else if (this.line.endsWith("\n") && this.line.trim() !== "") this.startChunk();
    return at + length;
  }

  private startChunk(): void {
    const size = SIZE_LINE.exec(this.line.trimStart())?.[1];
    if (size === undefined) {
      this.passRestUnchanged();
      return;
    }
    this.line = "";
    this.chunks++;
    this.leftInChunk = parseInt(size, 16);
    if (this.leftInChunk === 0) this.state = "done";
  }

  private passRestUnchanged(): void {
    this.state = "plain";
    this.emit(Buffer.from(this.line, "latin1"));
  }
}

export function isChunked(message: { headers(name: string): readonly string[] }): boolean {
  return message.headers("transfer-encoding").some((value) => /chunked/i.test(value));
}
