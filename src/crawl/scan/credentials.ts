// Whether a record gives away a password, a cookie or a key. Nothing here keeps or shows the value.
import type { HttpMessage } from "../../archive/http.js";

/** `wpPassword` and `client_secret`, but not `bypass`, `secretary` or a form's `csrf_token`. */
const SECRET_NAME = [
  /pass(?:word|wd|phrase)[\w-]{0,20}/,
  /(?<![a-z])(?:pass|pwd)\d?/,
  /secret(?:[_-]?key)?/,
  /api[_-]?key/,
  /(?:(?<![\w-])|(?:access|auth|refresh|session|private)[_-]?)token/,
]
  .map(({ source }) => source)
  .join("|");

/** A value that is set. Python prints one that is not as `None`. */
const VALUE = String.raw`(?!(?:None|null|true|false)\b)["']?[^\s"'&,}]`;

/** In a form, a query, JSON, a header or a program's settings: `pwd=x`, `user[password]=x`, `"token": "x"`. */
const SECRET_FIELD = new RegExp(String.raw`(?:${SECRET_NAME})(?:\]|%5D)?["']? ?[=:] ?${VALUE}`, "i");
const SECRET_PART = new RegExp(String.raw`\bname="[^"\r\n]{0,80}?(?:${SECRET_NAME})\]?"\r\n\r\n[^\r]`, "i");
const SECRET_HEADER = new RegExp(
  String.raw`\n(?:cookie2?|[\w-]{0,40}?(?:authorization|${SECRET_NAME}))[ \t]{0,8}:[ \t]{0,8}\S`,
  "i",
);

const SECRET_ARGUMENTS = [
  SECRET_FIELD,
  // The value is the next word, or the name is cut short, as wget allows: `"--http-pass" "x"`.
  /--(?:(?:http|ftp|proxy)-p[a-z]{0,7}|passw[a-z]{0,3})(?:=|["'],? ["'])[^"']/,
  /\b(?:cookie|authorization) ?: ?[^\s"']/i,
  /(?:\/\/|proxy ?= ?)[^\s/"'@:]{1,200}:[^\s/"']{1,200}@/,
];

/** A login form is short, and an upload may not be. */
const BODY_BYTES_READ = 64 * 1024;

/** `block` is the whole of the request. */
export function requestHoldsCredentials(block: Buffer, { body }: HttpMessage): boolean {
  if (SECRET_HEADER.test(block.toString("latin1", 0, block.length - body.length))) return true;
  const text = body.toString("latin1", 0, BODY_BYTES_READ);
  return SECRET_FIELD.test(text) || SECRET_PART.test(text);
}

/** For a command line as wget or wpull records it. The name of a file of cookies is no secret. */
export function argumentsHoldCredentials(commandLine: string): boolean {
  return SECRET_ARGUMENTS.some((pattern) => pattern.test(commandLine));
}
