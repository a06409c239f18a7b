// A person's changes to a boundary: `--alternative` and `--overrides`.
import type { PageVerdicts } from "../labels/overrides.js";
import { most } from "../run/collections.js";
import { UsageError } from "../run/errors.js";
import { counted } from "../run/wording.js";
import { isDoubtful, pagesOf, type Boundary } from "./boundary.js";

/** The boundary with one of its alternatives in place of the method's choice. */
export function takeAlternative(boundary: Boundary, id: number): Boundary {
  const alternative = boundary.alternatives.find((other) => other.id === id);
  if (!alternative) {
    const offered = counted(boundary.alternatives.length, "alternative");
    throw new UsageError(`There is no alternative ${id}: this boundary has ${offered}, which \`detect\` lists.`);
  }
  // True for each page that the alternative brings in, and false for each that it leaves out.
  const changes = new Map<number, boolean>();
  for (const page of boundary.inside) changes.set(page, false);
  for (const page of pagesOf(alternative)) if (!changes.delete(page)) changes.set(page, true);
  const broughtIn = [...changes.keys()].filter((page) => changes.get(page));
  return {
    ...overrule(boundary, { on: (page) => changes.get(page), broughtIn }, `alternative ${id}`),
    parameters: { ...boundary.parameters, alternative: id },
    // The method's confidence was in the boundary that it chose.
    confidence: null,
    rival: undefined,
    evidence: alternative.evidence,
  };
}

/** The boundary after an overrides file. The evidence is for the method's choice, so a line says what changed. */
export function takeOverrides(boundary: Boundary, verdicts: PageVerdicts): Boundary {
  const isSettled = isDoubtful(boundary) && most(disputedPages(boundary), (page) => verdicts.on(page) !== undefined);
  const corrected = overrule(boundary, verdicts, "an override");
  const before = new Set(boundary.inside);
  const added = corrected.inside.filter((page) => !before.has(page)).length;
  const removed = before.size + added - corrected.inside.length;
  if (boundary.evidence.length === 0) return corrected;
  const change = `Overrides then left out ${counted(removed, "page")} and brought in ${counted(added, "page")}.`;
  const evidence = [
    ...boundary.evidence,
    ...(added + removed > 0 ? [change] : []),
    ...(isSettled ? ["Overrides settle the doubt: they decide the pages on which its rival differs."] : []),
  ];
  return { ...corrected, evidence, isSettled };
}

/** The pages that are in just one of a boundary and its rival. */
export function disputedPages({ inside, rival }: Boundary): number[] {
  const disputed = new Set(rival ? inside : []);
  for (const page of rival ? pagesOf(rival) : []) if (!disputed.delete(page)) disputed.add(page);
  return [...disputed];
}

/** The boundary with a person's verdicts on some pages in place of the method's. */
function overrule(boundary: Boundary, verdicts: PageVerdicts, cause: string): Boundary {
  const inside = new Set([...boundary.inside.filter((page) => verdicts.on(page) !== false), ...verdicts.broughtIn]);
  return {
    ...boundary,
    inside: Uint32Array.from(inside).sort(),
    explain(page) {
      const keep = verdicts.on(page);
      if (keep === undefined) return boundary.explain(page);
      return { score: keep ? 1 : 0, reason: `${keep ? "kept" : "left out"} by ${cause}` };
    },
  };
}
