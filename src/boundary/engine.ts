import type { Space } from "../cluster/clustering.js";
import type { SparseMatrix } from "../cluster/matrix.js";
import { sparseSpace } from "../cluster/sparse-engine.js";
import type { EngineName } from "./method-options.js";

export type Engine = (vectors: SparseMatrix, order: Uint32Array, hints?: { reused: boolean }) => Space;

export async function loadEngine(name: EngineName): Promise<Engine> {
  return name === "sparse" ? sparseSpace : (await import("../cluster/reference-engine.js")).referenceSpace;
}
