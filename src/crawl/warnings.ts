import { isDamage } from "../archive/read.js";
import { entryOf } from "../run/collections.js";
import { detach } from "../run/detach.js";
import { SitecarveError } from "../run/errors.js";
import type { Warn, Warning } from "../run/run.js";
import { counted } from "../run/wording.js";

/** Past this many warnings with one code, the rest are only counted. */
const WARNINGS_OF_EACH_KIND = 1000;

/** A shard can hold more feature groups than a job asks for, so a warning about one group says which. */
type LoggedWarning = Warning & { group?: string | undefined };

/** The first warnings of each kind, and how many came after them. Plain data, for workers and shards. */
export interface WarningLog {
  listed: LoggedWarning[];
  kinds: Map<string, Pick<LoggedWarning, "code" | "group"> & { listed: number; unlisted: number }>;
}

export function emptyLog(): WarningLog {
  return { listed: [], kinds: new Map() };
}

export function logWarning(log: WarningLog, warning: LoggedWarning): void {
  const kind = countsOfKind(log, warning);
  if (kind.listed === WARNINGS_OF_EACH_KIND) kind.unlisted++;
  else {
    kind.listed++;
    log.listed.push({ ...warning, message: detach(warning.message) });
  }
}

/** Leaves `log` as if it had been given every warning of `later`, so it does not matter how a scan was split. */
export function appendLog(log: WarningLog, later: WarningLog): void {
  for (const warning of later.listed) logWarning(log, warning);
  for (const kind of later.kinds.values()) countsOfKind(log, kind).unlisted += kind.unlisted;
}

/** Passes the warnings on, except those about feature groups that the job did not ask for. */
export function reportLog(log: WarningLog, groups: readonly string[], warn: Warn): void {
  const matters = (group: string | undefined): boolean => group === undefined || groups.includes(group);
  for (const { group, ...warning } of log.listed) if (matters(group)) warn(warning);
  for (const { group, code, unlisted } of log.kinds.values()) {
    if (unlisted === 0 || !matters(group)) continue;
    warn({ code, message: `Not listed: ${counted(unlisted, "more warning")} of this kind.` });
  }
}

/** For `--strict`: throws at the first warning of a damaged file. */
export function refuseDamage(log: WarningLog): void {
  const damage = log.listed.find(({ code }) => isDamage(code));
  if (!damage) return;
  const { code, message, file = "", offset } = damage;
  const place = offset === undefined ? file : `${file}, offset ${offset}`;
  throw new SitecarveError(code, `${place}: ${message}\nRun without --strict to go on with what can be read.`);
}

function countsOfKind(
  log: WarningLog,
  { code, group }: Pick<LoggedWarning, "code" | "group">,
): { listed: number; unlisted: number } {
  return entryOf(log.kinds, `${code} ${group ?? ""}`, () => ({ code, group, listed: 0, unlisted: 0 }));
}
