import type { Sink } from "../../archive/atomic-file.js";
import type { Site } from "../../boundary/site.js";
import { SOFTWARE } from "../provenance.js";
import { writeWarc, type Contents, type WarcOptions } from "../warc.js";
import { CaptureIndex } from "./cdxj.js";
import { listPages, pageListLines, type PageEntry } from "./page-list.js";
import { writeZip, type Resource } from "./zip.js";

const WARC_NAME = "data.warc.gz";

/** Writes a WACZ 1.1.1 package in one pass, and returns how many records it holds. */
export async function writeWacz(
  sink: Sink,
  contents: Contents,
  sites: readonly Site[],
  { signal, onCopied }: Pick<WarcOptions, "signal" | "onCopied">,
): Promise<number> {
  const index = new CaptureIndex(contents.crawl.records, WARC_NAME);
  let records = 0;
  await writeZip(sink, async (add) => {
    const warc = await add(`archive/${WARC_NAME}`, async (file) => {
      records = await writeWarc(file, contents, {
        filename: WARC_NAME,
        gzip: true,
        signal,
        async onCopied(record, copied) {
          await index.add(record, copied);
          await onCopied(record, copied);
        },
      });
    });
    const pages = listPages(contents.crawl, sites, index);
    const resources = [
      warc,
      await add("indexes/index.cdxj", lines(index.lines())),
      await add("pages/pages.jsonl", lines(pageListLines(pages))),
    ];
    const { path, hash } = await add("datapackage.json", json(describePackage(resources, pages.at(0))));
    await add("datapackage-digest.json", json({ path, hash }));
  });
  return records;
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
