// The parts of an address, which is `host[:port]/path[?query]`: see `addressOf`. A folder ends in a slash.

/** Folders below this depth count as their ancestor at it, so a crawler trap's endless paths cost no more than others. */
const MAX_FOLDER_DEPTH = 32;

/** All before the query, where a slash no longer means a folder. */
export function pathOf(address: string): string {
  const query = address.indexOf("?");
  return query < 0 ? address : address.slice(0, query);
}

/** The folder that it lies directly in, or "" if it has no slash. */
export function folderOf(address: string): string {
  const path = pathOf(address);
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The folders above it, from the host's root down. */
export function foldersOf(address: string): string[] {
  const path = pathOf(address);
  const folders: string[] = [];
  for (let end = path.indexOf("/"); end >= 0 && folders.length < MAX_FOLDER_DEPTH; end = path.indexOf("/", end + 1)) {
    folders.push(path.slice(0, end + 1));
  }
  return folders.length > 0 ? folders : [`${path}/`];
}

/** The top folder of its host. An address that is not on the web keeps its scheme: `ftp://example.org/`. */
export function rootOf(address: string): string {
  return /^(?:[^/]*:\/\/)?[^/]*\/?/.exec(address)?.[0] ?? address;
}

/** With its port, if it has one. */
export function hostOf(address: string): string {
  return rootOf(address).replace(/\/$/, "");
}

/** The host as DNS knows it: no port, and no brackets around an IPv6 address. */
export function hostnameOf(address: string): string {
  return hostOf(address).replace(/^\[|\]?(?::\d+)?$/g, "");
}

export function withoutWww(address: string): string {
  return address.replace(/^www\./, "");
}
