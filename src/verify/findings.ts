import { MAX_FINDINGS_OF_A_KIND } from "./limits.js";

export interface Finding {
  /** An error means that content is lost, altered or out of a viewer's reach. A warning is a harmless departure. */
  severity: "error" | "warning";
  /** Stable, so that scripts can match on it. */
  code: string;
  message: string;
  file: string;
  /** Where the record starts in the file as stored. */
  offset?: number;
}

export type Where = Pick<Finding, "file" | "offset">;

export class Findings {
  readonly listed: Finding[] = [];
  readonly counts = { error: 0, warning: 0 };
  private readonly countsByCode = new Map<string, number>();

  add(severity: Finding["severity"], code: string, message: string, { file, offset }: Where): void {
    const count = (this.countsByCode.get(code) ?? 0) + 1;
    this.countsByCode.set(code, count);
    this.counts[severity]++;
    if (count > MAX_FINDINGS_OF_A_KIND) return;
    this.listed.push({ severity, code, message, file, ...(offset !== undefined && { offset }) });
  }
}
