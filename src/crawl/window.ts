/** A stretch of capture time in milliseconds, both ends included. An open end is infinite. */
export interface TimeWindow {
  readonly from: number;
  readonly until: number;
}

/** A record with no readable date has the date 0, and lies in no window. */
export function isInWindow({ from, until }: TimeWindow, date: number): boolean {
  return date !== 0 && from <= date && date <= until;
}

/** Such as "from 2024-05-01T00:00:00Z until 2024-05-31T23:59:59.999Z". */
export function describeWindow({ from, until }: TimeWindow): string {
  return Object.entries({ from, until })
    .flatMap(([end, time]) => (Number.isFinite(time) ? `${end} ${timeOf(time)}` : []))
    .join(" ");
}

export function timeOf(date: number): string {
  return new Date(date).toISOString().replace(".000", "");
}
