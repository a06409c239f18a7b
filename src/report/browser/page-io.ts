// All that enters and leaves a report's page: its data, its downloads, and the work that outlives a reload.

/** The data that src/report/html.ts put into this page. */
export function embeddedData(): unknown {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/** Hands a file to the browser. A page is never told whether it was then saved. */
export function download(name: string, text: string, type = "text/csv"): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** A name under which to store work on this report. The same run gives the same name, and any other another. */
export function storageKey(): string {
  return `sitecarve ${document.documentElement.dataset.digest ?? ""}`;
}

/** Undefined if nothing is stored under the key, or nothing readable. */
export function readStored(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** False if the browser refuses storage or has run out of it. Undefined clears the key. */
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
