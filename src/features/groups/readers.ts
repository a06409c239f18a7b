import { passagesGroup } from "../passages.js";
import { navigationSigns } from "../signs/navigation.js";
import { templateSigns } from "../signs/template.js";
import { noticeSigns } from "../signs/notice.js";
import { linkGroups } from "./link-groups.js";
import type { GroupReader } from "./reader.js";
import { textGroup, titleGroup, urlGroup } from "./word-groups.js";

const SIGN_READERS = [templateSigns, navigationSigns, noticeSigns];

/** The groups that `auto` and the review list read, which an index always holds. */
export const SIGN_GROUPS: readonly string[] = SIGN_READERS.flatMap((reader) => reader.groups);

/** The readers of every group that has a fixed name. A new one has a space in its name, which no user's own can. */
export const READERS: readonly GroupReader[] = [
  linkGroups,
  titleGroup,
  textGroup,
  urlGroup,
  passagesGroup,
  ...SIGN_READERS,
];
