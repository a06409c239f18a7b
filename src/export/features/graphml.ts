import { escapeUTF8 } from "entities/escape";
import type { Crawl } from "../../crawl/crawl.js";
import { listAt } from "../../run/matrix.js";

const HEAD = `<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="title" for="node" attr.name="title" attr.type="string"/>
  <key id="host" for="node" attr.name="host" attr.type="string"/>
  <graph edgedefault="directed">
`;

/** XML 1.0 has no way to write these, not even as references. */
const NOT_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The pages and the links between them. Gephi shows `label`, the URL. Node `n0` is the first row of the vectors. */
export function* graphml({ pages, links }: Crawl): Generator<string> {
  const nodes = new Uint32Array(pages.count);
  yield HEAD;
  for (const [node, page] of pages.inCrawlOrder.entries()) {
    nodes[page] = node;
    const url = pages.url(page);
    const fields = data("label", url) + data("title", pages.title(page)) + data("host", URL.parse(url)?.host);
    yield `    <node id="n${node}">${fields}</node>\n`;
  }
  for (const page of pages.inCrawlOrder) {
    for (const target of listAt(links, page)) yield `    <edge source="n${nodes[page]}" target="n${nodes[target]}"/>\n`;
  }
  yield "  </graph>\n</graphml>\n";
}

function data(key: string, text: string | null | undefined): string {
  return text ? `<data key="${key}">${escapeUTF8(text.replace(NOT_XML, "\uFFFD"))}</data>` : "";
}
