import type { Engine } from "../cluster/clustering.js";
import { sparseSpace } from "../cluster/sparse-engine.js";
import type { EngineName } from "./method-options.js";

export async function loadEngine(name: EngineName): Promise<Engine> {
  return name === "sparse" ? sparseSpace : (await import("../cluster/reference-engine.js")).referenceSpace;
}
