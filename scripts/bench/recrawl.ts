// Writes a crawl as it might be a month later: every page has a new footer and a token, and one in fifty an edit.
//
//   tsx scripts/bench/recrawl.ts CRAWL.warc.gz LATER.warc.gz
import { createReadStream, createWriteStream, renameSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { WARCParser, WARCRecord, WARCSerializer } from "warcio";

const [input, output] = process.argv.slice(2);

async function* laterRecords(): AsyncGenerator<Uint8Array> {
  let count = 0;
  for await (const record of new WARCParser(createReadStream(input))) {
    if (record.warcType !== "response") continue;
    const edit =
      count++ % 50 === 0 ? `<p>A new sentence about ${record.warcTargetURI?.replace(/\W|\d/g, " ")}.</p>` : "";
    const html = (await record.contentText()).replace("</body>", `${edit}<p>Served in June as ${count}</p></body>`);
    const later = WARCRecord.create(
      {
        url: record.warcTargetURI ?? "",
        type: "response",
        httpHeaders: { "Content-Type": "text/html; charset=utf-8" },
      },
      [Buffer.from(html)],
    );
    yield await WARCSerializer.serialize(later, { gzip: true });
  }
}

await pipeline(laterRecords(), createWriteStream(`${output}.part`));
renameSync(`${output}.part`, output);
