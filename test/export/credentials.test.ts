import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { verify } from "../../src/index.js";
import { carve, file, post, readArchive, SEED } from "../support/carve.js";
import { scratchFolder } from "../support/scratch.js";
import { idOf, page, record, request, response, warcFile, warcinfo } from "../support/warc.js";

const home = page(SEED, "Home", ["a.html", "b.html"]);

function requestWith(url: string, header: string, fields = {}) {
  const head = `GET ${new URL(url).pathname} HTTP/1.1\r\nHost: uni.example\r\n${header}\r\n\r\n`;
  return record("request", url, head, { "Content-Type": "application/http; msgtype=request", ...fields });
}

describe("a crawler's arguments", () => {
  const codesFor = async (line: string) => (await carve([warcinfo(`${line}\r\n`), home])).codes;
  const wget = (...words: string[]) => `wget-arguments: ${[...words, SEED].map((word) => `"${word}"`).join(" ")}`;

  test.each([
    wget("--password=x"),
    wget("--http-password", "x"),
    wget("--http-pass", "x"),
    wget("--proxy-passwd=x"),
    wget("-e", "ftp_password = x"),
    wget("-e", "http_proxy=http://ann:x@proxy.example/"),
    wget("--header", "Cookie: id=7"),
    wget("--header=Authorization: Bearer x"),
    wget("--header", "X-Api-Key: x"),
    wget("--post-data", "user=ann&pwd=x"),
    wget("https://ann:x@uni.example/"),
    wget("http://uni.example/?access_token=x"),
    "Wpull-Arguments: Namespace(cookies=True, http_password='x', password=None)",
    "Wpull-Argv: ['wpull', '--password', 'x']",
  ])("are warned of with a secret: %s", async (line) => {
    expect(await codesFor(line)).toEqual(["crawler-arguments"]);
  });

  test.each([
    wget("-r", "-l", "4", "-p", "--warc-file=crawl"),
    wget("--user=ann", "--ask-password"),
    wget("--use-askpass=/bin/ask", "--passive-ftp"),
    wget("--load-cookies", "cookies.txt", "--keep-session-cookies"),
    wget("-e", "http_proxy=http://127.0.0.1:8080/", "-e", "cookies=off"),
    wget("--user-agent=Bot (mailto:ann@uni.example)", "--header=From: ann@uni.example"),
    wget("--reject-regex", "lostpassword|secretary", "http://uni.example:8080/@ann"),
    "Wpull-Arguments: Namespace(cookies=True, ftp_password=None, password=None, private_key=None)",
  ])("are not without one: %s", async (line) => {
    expect(await codesFor(line)).toEqual([]);
  });

  test("are warned of in the rest, where wget has them once more", async () => {
    const copy = record("resource", "metadata://gnu.org/software/wget/warc/wget_arguments.txt", '"--password=x"');
    const { result } = await carve([home, copy], { rest: join(scratchFolder(), "rest.warc") });
    expect(result.warnings).toMatchObject([{ code: "crawler-arguments", message: expect.stringMatching(/^The rest/) }]);
  });
});

describe("request records", () => {
  test.each([
    ["Cookie: id=hunter2", true],
    ["cookie:id=hunter2", true],
    ["Authorization: Basic hunter2", true],
    ["Proxy-Authorization: Basic hunter2", true],
    ["X-Auth-Token: hunter2", true],
    ["Cookie: ", false],
    ["Referer: http://uni.example/cookie:policy/password=", false],
    ["Access-Control-Request-Headers: authorization", false],
  ])("with %j hold credentials: %s", async (header, holds) => {
    const { codes, result } = await carve([requestWith(SEED, header), home]);
    expect(codes).toEqual(holds ? ["request-credentials"] : []);
    expect(JSON.stringify(result)).not.toContain("hunter2");
  });

  test.each([
    ["log=ann&pwd=x", true],
    ["user%5Bpassword%5D=x", true],
    ['{"name":"ann","password": "x"}', true],
    ['--b\r\nContent-Disposition: form-data; name="wpPassword"\r\n\r\nx\r\n--b--', true],
    ["q=password&bypass=1&secretary=ann&csrf_token=7&password=", false],
    ['{"password":"","token":null}', false],
  ])("that post %j hold credentials: %s", async (body, holds) => {
    expect((await carve([post(SEED, body), home])).codes).toEqual(holds ? ["request-credentials"] : []);
  });

  test("are counted where they are kept, and can be left out, alone, from an archive that verifies", async () => {
    const info = warcinfo(`wget-arguments: "--password=hunter2" "${SEED}"\r\n`);
    const [first, second] = ["a.html", "b.html"].map((name) => requestWith(SEED + name, "Cookie: id=hunter2"));
    const answers = [first, second].map((asked, at) =>
      response(`${SEED}${"ab"[at]}.html`, "<title>Page</title>", {
        fields: { "WARC-Concurrent-To": idOf(asked), "WARC-Warcinfo-ID": idOf(info) },
      }),
    );
    const plain = request(SEED);
    const outside = [requestWith("http://other.example/", "Cookie: id=7"), page("http://other.example/", "Other")];
    const crawl = warcFile([info, plain, home, first, answers[0], second, answers[1], ...outside]);

    const { warnings } = (await carve([crawl])).result;
    expect(warnings[1]).toMatchObject({
      code: "request-credentials",
      message: expect.stringContaining("has 2 request"),
    });

    const { copied, codes, output, ledger } = await carve([crawl], { credentials: false }, "site.wacz");
    expect(copied).toEqual([plain, home, ...answers]);
    expect(codes).toEqual([]);
    expect(ledger.filter(({ reason }) => reason === "no-credentials")).toHaveLength(3);
    expect(await verify([output])).toMatchObject({ findings: [] });
    expect(await verify([output], { against: [crawl] })).toMatchObject({ findings: [] });
  });

  test("that are left out excuse no further lost request", async () => {
    const secret = requestWith(SEED, "Cookie: id=7");
    const others = [1, 2].map(() => request(`${SEED}a.html`));
    const records = [secret, home, others[0], page(`${SEED}a.html`, "A")];
    const { output } = await carve(records, { credentials: false });
    expect(readArchive(output)).toHaveLength(4);
    const { findings } = await verify([output], { against: [warcFile([...records, others[1]])] });
    expect(findings).toMatchObject([{ code: "lost-capture", severity: "error" }]);
  });

  test("that a viewer needs are not left out silently", async () => {
    const script = page(SEED, "Home", [], `<script>fetch("${SEED}login")</script>`);
    const login = [post(`${SEED}login`, "password=x"), file(`${SEED}login`, "application/json", "{}")];
    const { codes, copied } = await carve([script, ...login], { credentials: false });
    expect(copied).toEqual([script, login[1]]);
    expect(codes).toEqual(["post-request-left-out"]);
  });
});
