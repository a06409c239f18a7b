// The tree of hosts and folders, in which a whole folder is ticked at once.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { countWhere } from "../../../../run/collections.js";
import { FolderTree, type Folder, type FolderRow } from "../../folders.js";
import { count, readable } from "../../text.js";
import type { Listing } from "../listing.js";
import { countInside } from "../row-table.js";
import type { SiteEditor } from "../site-editor.js";
import { Meter } from "./figures.js";
import { Tick, VirtualList } from "./virtual-list.js";

export function Tree({ editor, listing }: { editor: SiteEditor; listing: Listing }): VNode {
  const { table, site } = editor;
  const seedAddress = table.addresses[site.seedPage];
  const tree = useMemo(() => new FolderTree(editor.rows, table.addresses, seedAddress), [editor.rows, seedAddress]);
  const opened = useSignal<ReadonlyMap<string, boolean>>(new Map());
  const cursor = useSignal(0);

  const rows = useMemo(() => {
    // At first the seed's host is open, and so is each folder above the seed that has pages outside the site.
    const startsOpen = ({ prefix, pages }: Folder, depth: number): boolean =>
      seedAddress.startsWith(prefix) && (depth === 0 || pages.some((page) => !editor.corrections.found[page]));
    return tree.rows((folder, depth) => opened.value.get(folder.prefix) ?? startsOpen(folder, depth));
  }, [tree, opened.value, seedAddress, editor]);
  const setOpen = ({ prefix }: FolderRow, open: boolean): void => {
    opened.value = new Map(opened.value).set(prefix, open);
  };
  const flip = ({ pages, prefix }: FolderRow): void => editor.flip(pages, prefix);
  const pick = ({ pages, prefix }: FolderRow): void => listing.pick({ name: prefix, pages });
  const handleKey = (key: string, row: FolderRow): boolean => {
    if (key === "enter") pick(row);
    else if (key === "arrowright") setOpen(row, true);
    else if (key !== "arrowleft") return false;
    else if (row.open) setOpen(row, false);
    else if (row.depth > 0)
      cursor.value = rows.findLastIndex(({ depth }, at) => at < cursor.value && depth < row.depth);
    return true;
  };

  return (
    <section class="card tree">
      <div class="card-head">
        <h2>Hosts and folders</h2>
        <span class="tally quiet">In</span>
        <span class="tally quiet">Out</span>
      </div>
      <VirtualList
        role="tree"
        label="Hosts and folders"
        rows={rows}
        usualHeight={34}
        cursor={cursor}
        onFlip={flip}
        onMark={({ pages, prefix }, inside) => editor.mark(pages, inside, prefix)}
        onKey={handleKey}
      >
        {(row, attributes) => {
          const inside = countInside(row.pages, editor.ticks.value);
          const outside = countWhere(row.pages, (page) => editor.ticks.value[page] === 0);
          const errors = row.pages.filter((page) => editor.errors.value.has(page)).length;
          const toggle = (event: MouseEvent): void => {
            event.stopPropagation();
            setOpen(row, !row.open);
          };
          return (
            <div
              {...attributes}
              key={row.prefix}
              role="treeitem"
              aria-level={row.depth + 1}
              aria-expanded={row.open}
              aria-checked={inside === row.pages.length || (outside < row.pages.length && "mixed")}
              aria-selected={listing.subset.value?.pages === row.pages}
              onClick={() => pick(row)}
            >
              <span class="twisty" style={{ marginLeft: `${Math.min(row.depth, 8) * 14}px` }} onClick={toggle} />
              <Tick onFlip={() => flip(row)} />
              <bdi class="name" title={row.prefix}>
                {readable(row.name)}
              </bdi>
              {errors > 0 && (
                <span class="tag error">
                  ✕ {count(errors)}
                  <span class="spoken"> label errors</span>
                </span>
              )}
              <Meter fraction={inside / row.pages.length} />
              <span class="tally in">
                {inside > 0 && (
                  <>
                    {count(inside)}
                    <span class="spoken"> in</span>
                  </>
                )}
              </span>
              <span class="tally quiet">
                {outside > 0 && (
                  <>
                    {count(outside)}
                    <span class="spoken"> out</span>
                  </>
                )}
              </span>
            </div>
          );
        }}
      </VirtualList>
    </section>
  );
}
