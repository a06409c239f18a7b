import { UsageError } from "../run/errors.js";
import { counted } from "../run/wording.js";
import type { Boundary } from "./boundary.js";

/** The boundary with one of its alternatives, numbered from 1, in place of the method's choice. */
export function takeAlternative(boundary: Boundary, id: number): Boundary {
  const alternative = boundary.alternatives.at(id - 1);
  if (!alternative) {
    const offered = counted(boundary.alternatives.length, "alternative");
    throw new UsageError(`There is no alternative ${id}: this boundary has ${offered}, which \`detect\` lists.`);
  }
  const verdicts = new Map<number, boolean>();
  for (const page of boundary.inside) verdicts.set(page, false);
  for (const page of alternative.inside) if (!verdicts.delete(page)) verdicts.set(page, true);
  return {
    ...overrule(boundary, verdicts, `alternative ${id}`),
    parameters: { ...boundary.parameters, alternative: id },
    // The method's confidence was in the boundary that it chose.
    confidence: null,
    evidence: alternative.evidence,
  };
}

/** The boundary with a person's verdicts on some pages in place of the method's. */
export function overrule(boundary: Boundary, verdicts: ReadonlyMap<number, boolean>, cause: string): Boundary {
  if (verdicts.size === 0) return boundary;
  const inside = new Set(boundary.inside);
  for (const [page, keep] of verdicts) {
    if (keep) inside.add(page);
    else inside.delete(page);
  }
  return {
    ...boundary,
    inside: Uint32Array.from(inside).sort(),
    explain(page) {
      const keep = verdicts.get(page);
      if (keep === undefined) return boundary.explain(page);
      return { score: keep ? 1 : 0, reason: `${keep ? "kept" : "left out"} by ${cause}` };
    },
  };
}
