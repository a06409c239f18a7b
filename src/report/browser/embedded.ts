/** The data that src/report/document.ts put into this page. */
export function embeddedData(): unknown {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}
