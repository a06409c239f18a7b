// Sorts rows into hosts and folders by their addresses, for the boundary report's tree and map and for `diff`.
import { groupBy } from "../../run/collections.js";
import { folderOf, pathOf } from "../../url/address.js";

/** A host, or a folder on one, with the pages anywhere below it. */
export interface Folder {
  /** How its pages' addresses begin: `host/path/`. Empty for the whole crawl. */
  prefix: string;
  pages: readonly number[];
}

/**
 * The folders directly below one. A folder that holds nothing but one other folder is joined with it, so that
 * `/a/b/c/` is one step and not three. Worked out when asked for: a trap can nest folders without end.
 */
export function subfolders({ prefix, pages }: Folder, addresses: readonly string[]): Folder[] {
  const groups = groupBy(pages, (page) => nextFolder(addresses[page], prefix.length));
  groups.delete("");
  return [...groups.values()].map((members) => ({ prefix: sharedFolder(members, addresses), pages: members }));
}

function nextFolder(address: string, from: number): string {
  const path = pathOf(address);
  return path.slice(0, path.indexOf("/", from) + 1);
}

function sharedFolder(pages: readonly number[], addresses: readonly string[]): string {
  let shared = pathOf(addresses[pages[0]]);
  for (const page of pages) {
    let length = 0;
    while (length < shared.length && shared[length] === addresses[page][length]) length++;
    shared = shared.slice(0, length);
  }
  return folderOf(shared);
}

/** A line of the tree as it is drawn. */
export interface FolderRow extends Folder {
  name: string;
  depth: number;
  /** Undefined for a folder with no folders in it. */
  open: boolean | undefined;
}

export class FolderTree {
  readonly #below = new Map<string, Folder[]>();

  constructor(
    private readonly pages: readonly number[],
    private readonly addresses: readonly string[],
    private readonly seedAddress: string,
  ) {}

  /** The visible lines. Among siblings the seed's folder comes first, then the largest. */
  rows(isOpen: (folder: Folder, depth: number) => boolean): FolderRow[] {
    const rows: FolderRow[] = [];
    const visit = (parent: Folder, depth: number): void => {
      for (const folder of this.#children(parent)) {
        const open = this.#children(folder).length > 0 ? isOpen(folder, depth) : undefined;
        rows.push({ ...folder, name: folder.prefix.slice(parent.prefix.length), depth, open });
        if (open) visit(folder, depth + 1);
      }
    };
    visit({ prefix: "", pages: this.pages }, 0);
    return rows;
  }

  #children(folder: Folder): Folder[] {
    const rank = ({ prefix, pages }: Folder): number => (this.seedAddress.startsWith(prefix) ? Infinity : pages.length);
    const children =
      this.#below.get(folder.prefix) ?? subfolders(folder, this.addresses).sort((a, b) => rank(b) - rank(a));
    this.#below.set(folder.prefix, children);
    return children;
  }
}
