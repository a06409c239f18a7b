import { type Folder, holds, lineage } from "../survey/folders.js";
import { namedApart } from "../survey/relations.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished, type Unit } from "../survey/unit.js";
import type { Core } from "./core.js";
import { keeps, type Rulings } from "./grounds.js";

/** What the seeds of a run lay claim to. */
export interface Claims {
  readonly units: ReadonlyMap<Unit, Core>;
  readonly roots: ReadonlyMap<Folder, Core>;
}

export function claimsOf(cores: readonly Core[]): Claims {
  return {
    units: new Map(cores.flatMap((core) => [...core.units].filter(isEstablished).map((unit) => [unit, core]))),
    roots: new Map(cores.map((core) => [core.root, core])),
  };
}

/** Gives up the pages that were kept only for where they lie, or for a tie, where another seed has a better claim. */
export function yieldToRivals(survey: Survey, core: Core, claims: Claims, rulings: Rulings): void {
  const { units, folders } = survey;
  const isAnothers = (folder: Folder): boolean => {
    const rival = claims.roots.get(folder);
    return rival !== undefined && rival.main !== core.main && !holds(folder, core.root.first);
  };
  for (const [page, ground] of rulings) {
    if (!keeps(ground) || ground === "core" || ground === "mirror") continue;
    // Seeds in two parts of one folder are in one site, unless the parts have names that say otherwise.
    const rival = claims.units.get(units[page]);
    const claimed = rival !== undefined && (rival.root !== core.root || namedApart(rival.main, core.main));
    if (claimed || lineage(folders[page]).some(isAnothers)) rulings.set(page, "rival");
  }
}
