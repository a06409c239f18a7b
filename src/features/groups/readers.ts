import { headSigns } from "../signs/head.js";
import { templateSigns } from "../signs/template.js";
import { linkGroups } from "./link-groups.js";
import type { GroupReader } from "./reader.js";
import { textGroup, titleGroup, urlGroup } from "./word-groups.js";

/** The readers of every group that has a fixed name. */
export const READERS: readonly GroupReader[] = [linkGroups, titleGroup, textGroup, urlGroup, templateSigns, headSigns];
