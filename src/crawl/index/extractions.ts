import type { Extraction } from "../../features/page.js";

/** Whether a scan made with `held` has all that one made with `wanted` would have. */
export function covers(held: Extraction, wanted: Extraction): boolean {
  const [heldSelectors, wantedSelectors] = [held, wanted].map((extraction) => new Map(selectorsOf(extraction)));
  return (
    (held.language ?? "en") === (wanted.language ?? "en") &&
    (held.stem ?? false) === (wanted.stem ?? false) &&
    wanted.groups.every(
      (group) => held.groups.includes(group) && heldSelectors.get(group) === wantedSelectors.get(group),
    )
  );
}

/** `wanted`, with the groups of `held` as well, so that two jobs that take turns do not undo each other's work. */
export function widened(wanted: Extraction, held: Extraction): Extraction {
  return {
    ...wanted,
    groups: [...new Set([...wanted.groups, ...held.groups])],
    selectors: Object.fromEntries([...selectorsOf(held), ...selectorsOf(wanted)]),
  };
}

function selectorsOf({ selectors = {} }: Extraction): [string, string][] {
  return Object.entries(selectors);
}
