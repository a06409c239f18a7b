// Work that outlives a reload. A browser may refuse storage, or run out of it, and a report must then still work.

/** Undefined if nothing is stored under the key, or nothing readable. */
export function readStored(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** Says whether the browser took it. Undefined clears the key. */
export function store(key: string, value: unknown): boolean {
  try {
    // An older value must not come back in place of one that did not fit.
    localStorage.removeItem(key);
    if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
