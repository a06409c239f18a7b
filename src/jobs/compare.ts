import type { Comparison } from "../evaluate/compare/comparison.js";
import type { Result } from "../run/run.js";

export type CompareResult = Result & Comparison;
