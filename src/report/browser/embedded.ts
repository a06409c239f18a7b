/** The data that src/report/document.ts put into this page. */
export function embeddedData(): unknown {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/** A name under which to store work on this report. The same run gives the same name, and any other another. */
export function storageKey(): string {
  return `sitecarve ${document.documentElement.dataset.digest ?? ""}`;
}
