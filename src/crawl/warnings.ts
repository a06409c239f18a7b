import { isDamage } from "../archive/damage.js";
import { detach } from "../features/detach.js";
import { SitecarveError } from "../run/errors.js";
import type { Warn, Warning } from "../run/run.js";
import { counted } from "../run/wording.js";
import { WARNINGS_OF_EACH_KIND } from "./limits.js";

/** A shard can hold more feature groups than a job asks for, so a warning about one group says which. */
type Note = Warning & { group?: string | undefined };

/** The first warnings of each kind, and how many came after them. Plain data, for workers and shards. */
export interface WarningLog {
  listed: Note[];
  kinds: Map<string, Pick<Note, "code" | "group"> & { listed: number; unlisted: number }>;
}

export function emptyLog(): WarningLog {
  return { listed: [], kinds: new Map() };
}

export function logWarning(log: WarningLog, note: Note): void {
  const kind = kindOf(log, note);
  if (kind.listed === WARNINGS_OF_EACH_KIND) kind.unlisted++;
  else {
    kind.listed++;
    log.listed.push({ ...note, message: detach(note.message) });
  }
}

/** Leaves `log` as if it had been given every warning of `later`, so it does not matter how a scan was split. */
export function appendLog(log: WarningLog, later: WarningLog): void {
  for (const note of later.listed) logWarning(log, note);
  for (const kind of later.kinds.values()) kindOf(log, kind).unlisted += kind.unlisted;
}

export function reportLog(log: WarningLog, groups: readonly string[], warn: Warn): void {
  const matters = (group: string | undefined): boolean => group === undefined || groups.includes(group);
  for (const { group, ...warning } of log.listed) if (matters(group)) warn(warning);
  for (const { group, code, unlisted } of log.kinds.values()) {
    if (unlisted === 0 || !matters(group)) continue;
    warn({ code, message: `Not listed: ${counted(unlisted, "more warning")} of this kind.` });
  }
}

/** What `strict` does. */
export function refuseDamage(log: WarningLog): void {
  const damage = log.listed.find(({ code }) => isDamage(code));
  if (!damage) return;
  const { code, message, file = "", offset } = damage;
  const place = offset === undefined ? file : `${file}, offset ${offset}`;
  throw new SitecarveError(code, `${place}: ${message}\nRun without --strict to go on with what can be read.`);
}

function kindOf(log: WarningLog, { code, group }: Pick<Note, "code" | "group">): { listed: number; unlisted: number } {
  const key = `${code} ${group ?? ""}`;
  const kind = log.kinds.get(key) ?? { code, group, listed: 0, unlisted: 0 };
  log.kinds.set(key, kind);
  return kind;
}
