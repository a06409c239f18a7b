import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import zstd from "@bokuweb/zstd-wasm";
import { decodeBody, parseHttp } from "../../src/archive/http.js";
import { createExtractor, READERS } from "../../src/features/extract.js";
import { PAPER_GROUPS } from "../../src/features/page.js";
import { stylesheetAssets } from "../../src/features/references.js";
import { readLabels } from "../../src/labels/labels.js";
import { readOverrides, readSeeds } from "../../src/labels/read.js";
import { addressOf } from "../../src/url/address.js";
import { mutate, pick, type Target } from "./mutate.js";

const URL = "http://site.example/a/b.html";

const CSS = `@charset "utf-8"; @import "a.css"; @import url(b.css) print; /* url(no) */
@font-face { src: url('f.woff2') format("woff2") } p { background: image-set("a.png" 1x, url(b\\ c.png) 2x) }`;

const HTML = `<!doctype html><html lang="en"><head><meta charset="utf-8"><base href="/base/"><title>A &amp; B</title>
<meta http-equiv="refresh" content="0; url=next"><link rel="stylesheet" href="a.css"><style>${CSS}</style>
<script src="a.js"></script><script>if (a < b) c("</p>")</script></head><body class="a b" style="background: url(a.png)">
<!-- comment --><a href="../x?y=1#z">Running words 日本語</a><a href="mailto:a@site.example">mail</a>
<img src=a.png srcset="a.png 1x, b.png 2x" data-src="c.png"><iframe src="f.html"></iframe><svg><title>t</title></svg>`;

const LISTS = [
  'url,label,seed\nhttp://site.example/,in,\n"http://site.example/a,b*",out,http://site.example/\n',
  "A title\n\nURL;Label\r\nsite.example/a; Yes\r\nsite.example/b;no\r\n",
  "# seeds\nhttp://site.example/\nsite.example/a\n",
];

const TOKENS = {
  http: [
    "\r\n",
    "\n",
    " ",
    ",",
    ";",
    "charset=",
    "HTTP/1.1 100 A\r\n\r\n",
    "Content-Encoding: br\r\n",
    "1\r\na\r\n",
    "ffffffff\r\n",
    " HTTP/1",
  ],
  html: [
    ..."<>\"'=& /,;(a0é",
    "<div>",
    "<a href=",
    "<a href=a>",
    "</a>",
    "<!--",
    "<script>",
    "<title>",
    "<svg>",
    "&#x",
    "&amp",
    "<meta charset=utf-16>",
    "<meta charset=x>",
    "\xff\xfe",
    "\xe6\x97\xa5",
    "__proto__",
    "../",
    "%",
  ],
  css: [..."\\\"'() ,;{\n", "url(", "@import ", "/*", "image-set(", "\\110000 ", '@charset "x";'],
  address: [..."/?&=;#%:@[]. a0", "../", "%25", "%7e", "%ff", "index.html", ";jsessionid=", "&sid=", "xn--", "http://"],
  list: [...',;\t\n\r" *#\0a', "\xff\xfe", "\xef\xbb\xbf", "url", "label", "http://", "__proto__", "sep=;\n"],
};

export async function textTargets(folder: string): Promise<Target[]> {
  const extract = await createExtractor({
    groups: [...new Set([...PAPER_GROUPS, ...READERS.flatMap(({ groups }) => groups)])],
  });
  const list = join(folder, "list");
  const readList = (read: (path: string) => Promise<unknown>) => (bytes: Buffer) => {
    writeFileSync(list, bytes);
    return read(list);
  };
  const lists = LISTS.flatMap((text) => [Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le")]);
  return [
    target("http", httpMessages(), TOKENS.http, (bytes) => {
      const message = parseHttp(bytes);
      if (message) decodeBody(message);
    }),
    target("html", [HTML], TOKENS.html, (bytes) => {
      const { links, assets } = extract(URL, bytes, undefined, () => undefined);
      for (const url of [...links, ...assets])
        assert.match(url, /^[a-z][^#]*:[^#]*$/i, "A URL is relative or has a fragment");
    }),
    target("css", [CSS], TOKENS.css, (bytes) => stylesheetAssets(URL, bytes, undefined)),
    target("address", ["HTTP://u@Site.example:80/%7Ea/./index.html;x=1?b=2&a=1#f"], TOKENS.address, (bytes) =>
      addressOf(bytes.toString()),
    ),
    target("labels", lists, TOKENS.list, readList(readLabels)),
    target("overrides", lists, TOKENS.list, readList(readOverrides)),
    target("seeds", lists, TOKENS.list, readList(readSeeds)),
  ];
}

function target(name: string, samples: (string | Buffer)[], tokens: string[], run: Target["run"]): Target {
  return { name, run, make: (random) => mutate(random, Buffer.from(pick(random, samples)), tokens) };
}

function httpMessages(): Buffer[] {
  const html = Buffer.from(HTML);
  const bodies = {
    identity: html,
    gzip: gzipSync(html),
    deflate: deflateSync(html),
    br: brotliCompressSync(html),
    zstd: zstd.compress(html),
  };
  return Object.entries(bodies).flatMap(([coding, body]) => {
    const head = `HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nContent-Encoding: ${coding}\r\n`;
    return [
      [`${head}\r\n`, body],
      [`${head}Transfer-Encoding: chunked\r\n\r\n${body.length.toString(16)}\r\n`, body, "\r\n0\r\n\r\n"],
    ].map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))));
  });
}
