import { navigationSigns } from "../signs/navigation.js";
import { templateSigns } from "../signs/template.js";
import { linkGroups } from "./link-groups.js";
import type { GroupReader } from "./reader.js";
import { textGroup, titleGroup, urlGroup } from "./word-groups.js";

const SIGN_READERS = [templateSigns, navigationSigns];

/** The groups that `auto` reads, which an index always holds. */
export const SIGN_GROUPS: readonly string[] = SIGN_READERS.flatMap((reader) => reader.groups);

/** The readers of every group that has a fixed name. */
export const READERS: readonly GroupReader[] = [linkGroups, titleGroup, textGroup, urlGroup, ...SIGN_READERS];
