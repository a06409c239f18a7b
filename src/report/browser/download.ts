/** Hands a file to the browser. A page is never told whether it was then saved. */
export function download(name: string, text: string, type = "text/csv"): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
