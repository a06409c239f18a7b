import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { addressOf } from "../../../url/address.js";
import type { ChangeKind, ChangeRow } from "../../collection-data.js";
import { Address, isPrinting, LongList, ROWS, Title } from "../collection.js";
import { subfolders, type Folder } from "../folders.js";
import { Counts } from "./changes.js";

/** Deeper folders are indented no further, or a phone would have no room for them. */
const DEEPEST_INDENT = 5;

/** A trap nests folders without end, so those below this depth open only when asked. */
const DEEPEST_OPEN = 12;

/** A folder's `pages` are indexes into `changes`. */
interface ChangeTree {
  changes: readonly ChangeRow[];
  addresses: readonly string[];
  kinds: readonly ChangeKind[];
}

/** A moved page is listed where it was. What lies in a closed folder is neither sorted nor drawn. */
export function Folders({ changes, kinds }: Omit<ChangeTree, "addresses">): VNode {
  const [addresses, root] = useMemo(
    () => [changes.map(({ url }) => addressOf(url)), { prefix: "", pages: [...changes.keys()] }],
    [changes],
  );
  return <Contents tree={{ changes, addresses, kinds }} folder={root} depth={0} />;
}

interface FolderProps {
  tree: ChangeTree;
  folder: Folder;
  depth: number;
}

/** The folders in one, those with most changes first, and then its own pages. */
function Contents({ tree, folder, depth }: FolderProps): VNode {
  const [folders, pages] = useMemo(() => {
    const below = subfolders(folder, tree.addresses).sort((a, b) => b.pages.length - a.pages.length);
    const deeper = new Set(below.flatMap((each) => each.pages));
    return [below, folder.pages.filter((page) => !deeper.has(page))];
  }, [folder, tree.addresses]);
  const isAlone = depth === 0 && folders.length === 1;
  return (
    <div style={{ "--depth": Math.min(depth, DEEPEST_INDENT) }}>
      {folders.length > 0 && (
        <LongList
          items={folders}
          row={(each) => (
            <FolderRow
              tree={tree}
              folder={each}
              depth={depth}
              name={each.prefix.slice(folder.prefix.length)}
              isAlone={isAlone}
            />
          )}
        />
      )}
      {pages.length > 0 && <LongList items={pages} row={(page) => <PageRow row={tree.changes[page]} />} />}
    </div>
  );
}

function FolderRow({ tree, folder, depth, name, isAlone }: FolderProps & { name: string; isAlone: boolean }): VNode {
  const [isOpened, setOpened] = useState<boolean | undefined>(undefined);
  const allFit = tree.changes.length <= (isPrinting.value ? ROWS.printed : ROWS.batch);
  const isOpen = isOpened ?? (isAlone || (allFit && depth < DEEPEST_OPEN));
  return (
    <li>
      <button class="folder fold" aria-expanded={isOpen} onClick={() => setOpened(!isOpen)}>
        <Address url={name} /> <Counts changes={folder.pages.map((page) => tree.changes[page])} kinds={tree.kinds} />
      </button>
      {isOpen && <Contents tree={tree} folder={folder} depth={depth + 1} />}
    </li>
  );
}

function PageRow({ row }: { row: ChangeRow }): VNode {
  return (
    <li class="change">
      <span class="tag" data-kind={row.change}>
        {row.change}
      </span>
      <div>
        <Title of={row} /> {row.note && <span class="quiet">({row.note})</span>}
        <Address url={row.url} />
        {row.to !== undefined && <Address url={`→ ${row.to}`} />}
      </div>
    </li>
  );
}
