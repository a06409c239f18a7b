/** From wget's own table of options: the letters and the names that take a value. `-n` takes one, as in `-np`. */
const LETTERS_WITH_VALUE = /[aABDeiIlnoOPQRtTUwXY]/;
const NAMES_WITH_VALUE = `accept accept-regex append-output base bind-address bind-dns-address body-data body-file
  ca-certificate ca-directory certificate certificate-type ciphers compression config connect-timeout crl-file cut-dirs
  default-page directory-prefix dns-servers dns-timeout domains dot-style egd-file exclude-directories exclude-domains
  execute follow-tags ftp-password ftp-user header hsts-file http-passwd http-password http-user ignore-tags
  include-directories input-file input-metalink level limit-rate load-cookies local-encoding max-redirect method
  output-document output-file password pinnedpubkey post-data post-file prefer-family preferred-location private-key
  private-key-type progress proxy-passwd proxy-password proxy-user quota random-file read-timeout referer regex-type
  reject reject-regex rejected-log remote-encoding retry-on-http-error save-cookies secure-protocol start-pos timeout
  tries use-askpass user user-agent wait waitretry warc-dedup warc-file warc-header warc-max-size
  warc-tempdir`.split(/\s+/);

/** Switches whose whole name is also the beginning of a name above. */
const SWITCHES = ["proxy", "hsts"];

/** wget takes `example.org/path` for an http URL. */
const BARE_HOST = /^(localhost|[\w-]+\.[\w.-]+)(:\d+)?(\/|$)/;

/** The URLs that wget was told to fetch, given the warcinfo field `wget-arguments`. They never hold a password. */
export function wgetSeeds(quotedArguments: string): string[] {
  // wget puts quotes around each argument, and escapes nothing inside.
  const words = quotedArguments.slice(1, -1).split('" "');
  const seeds: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (takesNextWord(word)) at++;
    else if (/^(https?|ftps?):\/\//i.test(word)) seeds.push(word);
    else if (!word.startsWith("-") && BARE_HOST.test(word)) seeds.push(`http://${word}`);
  }
  return seeds.map((url) => url.replace(/^(\w+:\/\/)[^/]*@/, "$1"));
}

/** The index of an earlier crawl that wget was told to deduplicate against, given the same field. */
export function wgetDedupFile(quotedArguments: string): string | undefined {
  return /"--warc-dedup(?:=|" ")([^"]+)"/.exec(quotedArguments)?.[1];
}

function takesNextWord(word: string): boolean {
  if (!word.startsWith("--")) return word.startsWith("-") && word.search(LETTERS_WITH_VALUE) === word.length - 1;
  const name = word.slice(2);
  // A name can be cut short.
  return name !== "" && !SWITCHES.includes(name) && NAMES_WITH_VALUE.some((whole) => whole.startsWith(name));
}
