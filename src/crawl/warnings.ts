import { isDamage } from "../archive/damage.js";
import { detach } from "../features/detach.js";
import { SitecarveError } from "../run/errors.js";
import type { Warn, Warning } from "../run/run.js";
import { counted } from "../run/wording.js";
import { WARNINGS_OF_EACH_KIND } from "./limits.js";

/** The first warnings of each kind, and how many there were in all. Plain data, for workers and shards. */
export interface WarningLog {
  first: Warning[];
  counts: Map<string, number>;
}

export function emptyLog(): WarningLog {
  return { first: [], counts: new Map() };
}

export function logWarning(log: WarningLog, warning: Warning): void {
  const count = (log.counts.get(warning.code) ?? 0) + 1;
  log.counts.set(warning.code, count);
  if (count <= WARNINGS_OF_EACH_KIND) log.first.push({ ...warning, message: detach(warning.message) });
}

/** Leaves `log` as if it had been given every warning of `later`, so it does not matter how a scan was split. */
export function appendLog(log: WarningLog, later: WarningLog): void {
  for (const warning of later.first) logWarning(log, warning);
  for (const [code, count] of later.counts) {
    log.counts.set(code, (log.counts.get(code) ?? 0) + Math.max(0, count - WARNINGS_OF_EACH_KIND));
  }
}

export function reportLog(log: WarningLog, warn: Warn): void {
  for (const warning of log.first) warn(warning);
  for (const [code, count] of log.counts) {
    const unlisted = count - WARNINGS_OF_EACH_KIND;
    if (unlisted > 0) warn({ code, message: `Not listed: ${counted(unlisted, "more warning")} of this kind.` });
  }
}

/** What `strict` does. */
export function refuseDamage(log: WarningLog): void {
  const first = log.first.find(({ code }) => isDamage(code));
  if (!first) return;
  const place = first.offset === undefined ? first.file : `${first.file ?? ""}, offset ${first.offset}`;
  throw new SitecarveError(
    first.code,
    `${place ?? "The crawl is damaged"}: ${first.message}\nRun without --strict to go on with what can be read.`,
  );
}
