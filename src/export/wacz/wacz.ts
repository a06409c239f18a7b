import { randomUUID } from "node:crypto";
import type { Sink } from "../../archive/atomic-file.js";
import { WarcWriter, type NewRecord } from "../../archive/warc-writer.js";
import { recordList } from "../../archive/warcinfo.js";
import type { Site } from "../../boundary/site.js";
import { requiredCrawls } from "../missing-originals.js";
import { REVISITS_INFO, SOFTWARE } from "../provenance.js";
import { writeWarc, type Contents, type CopyOptions } from "../warc.js";
import { CaptureIndex } from "./cdxj.js";
import { listPages, pageListLines, type PageEntry } from "./page-list.js";
import { writeZip, type Resource } from "./zip.js";

const WARC_NAME = "data.warc.gz";
const REVISITS_NAME = "revisits.warc.gz";

/** Writes a WACZ 1.1.1 package in one pass, and returns how many records it holds. */
export async function writeWacz(
  sink: Sink,
  contents: Contents,
  sites: readonly Site[],
  options: CopyOptions,
): Promise<number> {
  const index = new CaptureIndex(contents.crawl, WARC_NAME);
  let records = 0;
  await writeZip(sink, async (add) => {
    const warc = await add(`archive/${WARC_NAME}`, async (file) => {
      records = await writeWarc(file, contents, {
        ...options,
        filename: WARC_NAME,
        gzip: true,
        async onCopied(record, copied) {
          await index.add(record, copied);
          await options.onCopied(record, copied);
        },
      });
    });
    const twins = index.settleRevisits();
    const writeTwins = async (file: Sink): Promise<void> => {
      records += await writeRevisits(file, twins, index);
    };
    const pages = listPages(contents.crawl, sites, index);
    const resources = [
      warc,
      ...(twins.length > 0 ? [await add(`archive/${REVISITS_NAME}`, writeTwins)] : []),
      // pywb takes only this ending, or .cdx.gz, for an index.
      await add("indexes/index.cdx", lines(index.lines())),
      await add("pages/pages.jsonl", lines(pageListLines(pages))),
    ];
    const requires = requiredCrawls(contents.crawl, contents.records);
    const description = {
      ...describePackage(resources, pages.at(0)),
      ...(requires.length > 0 && { relation: { requires } }),
    };
    const { path, hash } = await add("datapackage.json", json(description));
    await add("datapackage-digest.json", json({ path, hash }));
  });
  return records;
}

/** Returns how many records that makes. */
async function writeRevisits(sink: Sink, twins: [number, NewRecord][], index: CaptureIndex): Promise<number> {
  const writer = new WarcWriter(sink, true);
  const ids = twins.map(() => `urn:uuid:${randomUUID()}`);
  await writer.addWarcinfo(REVISITS_NAME, [...REVISITS_INFO, ...recordList(ids)]);
  for (const [at, [revisit, twin]] of twins.entries()) {
    const written = await writer.add({ ...twin, fields: { ...twin.fields, "WARC-Record-ID": `<${ids[at]}>` } });
    index.move(revisit, { ...written, filename: REVISITS_NAME });
  }
  return writer.records;
}

function describePackage(resources: readonly Resource[], mainPage: PageEntry | undefined): object {
  return {
    profile: "data-package",
    wacz_version: "1.1.1",
    title: mainPage?.title,
    created: new Date().toISOString(),
    software: SOFTWARE,
    mainPageUrl: mainPage?.url,
    mainPageDate: mainPage?.ts,
    resources,
  };
}

function lines(all: readonly (string | Buffer)[]): (sink: Sink) => Promise<void> {
  return async (sink) => {
    for (const line of all) await sink.write(line);
  };
}

function json(value: object): (sink: Sink) => Promise<void> {
  return lines([`${JSON.stringify(value, null, 2)}\n`]);
}
