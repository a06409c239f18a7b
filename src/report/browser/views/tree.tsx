import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { countWhere } from "../../../run/collections.js";
import { count, readable } from "../format.js";
import { FolderTree, type Folder, type FolderRow } from "../review/folders.js";
import type { Listing } from "../review/listing.js";
import { countIn } from "../review/table.js";
import type { Review } from "../review/review.js";
import { Meter } from "./figures.js";
import { Rows, Tick } from "./rows.js";

export function Tree({ review, listing }: { review: Review; listing: Listing }): VNode {
  const { table, site } = review;
  const seedAddress = table.addresses[site.seedPage];
  const tree = useMemo(() => new FolderTree(review.rows, table.addresses, seedAddress), [review.rows, seedAddress]);
  const opened = useSignal<ReadonlyMap<string, boolean>>(new Map());
  const cursor = useSignal(0);

  const rows = useMemo(() => {
    // Until the person says otherwise: the seed's host, and on towards the seed while the boundary runs through.
    const startsOpen = ({ prefix, pages }: Folder, depth: number): boolean =>
      seedAddress.startsWith(prefix) && (depth === 0 || pages.some((page) => !review.corrections.found[page]));
    return tree.rows((folder, depth) => opened.value.get(folder.prefix) ?? startsOpen(folder, depth));
  }, [tree, opened.value, seedAddress, review]);
  const setOpen = ({ prefix }: FolderRow, open: boolean): void => {
    opened.value = new Map(opened.value).set(prefix, open);
  };
  const flip = ({ pages, prefix }: FolderRow): void => review.flip(pages, prefix);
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
      <Rows
        role="tree"
        label="Hosts and folders"
        rows={rows}
        usualHeight={34}
        cursor={cursor}
        onFlip={flip}
        onMark={({ pages, prefix }, inside) => review.mark(pages, inside, prefix)}
        onKey={handleKey}
      >
        {(row, attributes) => {
          const inside = countIn(row.pages, review.ticks.value);
          const outside = countWhere(row.pages, (page) => review.ticks.value[page] === 0);
          const errors = row.pages.filter((page) => review.errors.value.has(page)).length;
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
              aria-selected={listing.part.value?.pages === row.pages}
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
      </Rows>
    </section>
  );
}
