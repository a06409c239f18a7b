// A synthetic crawl whose home page gets most of its files from scripts, and names each one that arrives.
import { file, image, SEED, splitWarc } from "./carve.js";
import { asked, at, CDN, HOST, OTHER } from "./sites.js";
import { idOf, page, record, redirect, response } from "./warc.js";

const script = (url: string, code: string) => file(url, "text/javascript", code);
const text = (url: string, words: string) => file(url, "text/plain", words);

/** What the home page shows once everything has arrived, in any order. */
export const ARRIVALS = ["chunk", "moved", "posted", "ranged", "repeated", "renamed", "shared", "versioned"];

const app = `
  const show = (words) => document.body.append(Object.assign(document.createElement("output"), { textContent: words }));
  const get = (url, options) => fetch(url, options).then((answer) => answer.ok && answer.text().then(show));
  const cdn = "http://cdn" + ".example/".trim();
  get(cdn + atob("c2VjcmV0")), get(["old", "words"].join("-")), get("ranged"), get("repeated"), get("renamed");
  get("${CDN}lookup", { method: "POST", body: new URLSearchParams("q=acid") });
  get("${CDN}terms/" + (2020 + 4) + ".txt");
  document.body.append(Object.assign(document.createElement("iframe"), { src: cdn + "embed/" + 7 }));`;
const appTag = `<body><script src="${CDN}app.js"></script>`;

const [repeated, renamed] = [text(`${SEED}repeated`, "repeated"), text(`${OTHER}first-name`, "renamed")];
/** As wget writes one: it names its original by id alone. */
const revisitOf = (url: string, original: Buffer) =>
  at(
    5,
    record("revisit", url, "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\n", {
      "WARC-Profile": "http://netpreserve.org/warc/1.0/revisit/identical-payload-digest",
      "WARC-Refers-To": idOf(original),
      "WARC-Payload-Digest": splitWarc(original)[0].field("WARC-Payload-Digest"),
      "Content-Type": "application/http; msgtype=response",
    }),
  );

export const SCRIPTED_CRAWL = [
  page(SEED, "Chemistry", ["plain"], `<h1>Chemistry</h1>${appTag}<script src="${CDN}version.js?v=2"></script>`),
  page(`${SEED}plain`, "Plain"),
  script(`${CDN}app.js`, app),
  script(`${CDN}version.js?v=1`, 'show("versioned")'),
  ...asked(text(`${CDN}secret`, "chunk"), [`Referer: ${HOST}`]),
  ...asked(text(`${CDN}lookup`, "posted"), [`Referer: ${HOST}`, "Content-Type: application/x-www-form-urlencoded"], {
    method: "POST",
    body: "q=acid",
  }),
  ...asked(page(`${CDN}embed/7`, "Player", [], '<img src="7.png">'), [`Referer: ${HOST}`]),
  image(`${CDN}embed/7.png`),
  redirect(`${SEED}old-words`, "http://files.example/words"),
  text("http://files.example/words", "moved"),
  text(`${SEED}ranged`, "ranged"),
  at(
    5,
    response(`${SEED}ranged`, "ng", {
      status: "206 Partial Content",
      mime: "text/plain",
      headers: "Content-Range: bytes 2-3/6\r\n",
    }),
  ),
  repeated,
  revisitOf(`${SEED}repeated`, repeated),
  renamed,
  revisitOf(`${SEED}renamed`, renamed),
  at(600, page(OTHER, "News", [], `${appTag}<script src="${CDN}version.js?v=1"></script>`)),
  ...asked(at(601, text(`${CDN}terms/2024.txt`, "shared")), [`Referer: ${OTHER}`]),
];
