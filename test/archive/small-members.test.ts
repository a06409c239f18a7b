import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import { bytesOf, readAll } from "../support/archives.js";
import { upTo } from "../support/crawl.js";
import { scratchFile } from "../support/scratch.js";
import { page, response } from "../support/warc.js";

const RECORDS = upTo(200).map((number) => page(`http://site.example/${number}`, `Page ${number}`));

const read = (members: Buffer[]) => readAll(scratchFile("crawl.warc.gz", Buffer.concat(members)));

const placesOf = (members: Buffer[]) =>
  members.map(({ length }, at) => ({ offset: Buffer.concat(members.slice(0, at)).length, memberLength: length }));

test("each of many small members has its own place, also around a payload that is gzip members itself", async () => {
  const nested = response(
    "http://site.example/old.warc.gz",
    Buffer.concat(RECORDS.slice(0, 5).map((each) => gzipSync(each))),
  );
  const all = RECORDS.toSpliced(100, 0, nested);
  // Level 0 stores the payload as it is, so the inner members show among the outer ones.
  const members = all.map((each) => gzipSync(each, { level: each === nested ? 0 : 6 }));
  const { records, warnings } = await read(members);
  expect(records.map(bytesOf)).toEqual(all);
  expect(records.map(({ place }) => place)).toMatchObject(placesOf(members));
  expect(warnings).toEqual([]);
});

test("a member with a wrong checksum among many costs that record alone", async () => {
  const members = RECORDS.map((each) => gzipSync(each));
  members[120][members[120].length - 8] ^= 1;
  const { records, warnings } = await read(members);
  expect(records.map(bytesOf)).toEqual(RECORDS.toSpliced(120, 1));
  expect(warnings).toMatchObject([{ code: "corrupt-compression", offset: placesOf(members)[120].offset }]);
});

test("zeros between members are reported, though gunzip would stop at them without a word", async () => {
  const members = RECORDS.map((each) => gzipSync(each));
  const { records, warnings } = await read(members.toSpliced(120, 0, Buffer.from([0, 0, 0, 0, 9, 0, 0, 0])));
  expect(records.map(bytesOf)).toEqual(RECORDS);
  expect(warnings).toMatchObject([{ code: "unreadable-bytes", offset: placesOf(members)[120].offset }]);
});
