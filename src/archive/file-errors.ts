import { getSystemErrorMap } from "node:util";
import { SitecarveError, UsageError } from "../run/errors.js";

/** `s3a://bucket/sites/` is a valid relative path too, and would be written to a local folder named `s3a:`. */
export function refuseRemote(path: string): void {
  if (!/^[a-z][a-z\d+.-]+:\/\//i.test(path)) return;
  throw new UsageError(
    `${path} is a URL, and only local paths are read and written. Mount the storage, or copy the files.`,
  );
}

/** Rewords a system error from reading. Any other error is returned as it is. */
export function readError(path: string, cause: unknown): unknown {
  const { code, errno } = cause as NodeJS.ErrnoException;
  if (errno === undefined) return cause;
  return code === "ENOENT" || code === "ENOTDIR"
    ? new SitecarveError("missing-file", `${path} does not exist. Check the path.`, { cause })
    : new SitecarveError("cannot-read", `Cannot read ${path}: ${reason(errno)}.`, { cause });
}

/** Rewords a system error from writing. Any other error is returned as it is. */
export function writeError(path: string, cause: unknown): unknown {
  const { code, errno } = cause as NodeJS.ErrnoException;
  if (errno === undefined) return cause;
  if (code === "ENOSPC" || code === "EDQUOT") {
    const message = `Cannot write ${path}: the disk is full. Free some space, or write to another disk.`;
    return new SitecarveError("disk-full", message, { cause });
  }
  if (code === "ENOENT" || code === "ENOTDIR") {
    const message = `Cannot write ${path}: its folder does not exist. Create the folder first.`;
    return new SitecarveError("missing-folder", message, { cause });
  }
  return new SitecarveError("cannot-write", `Cannot write ${path}: ${reason(errno)}. Choose another place.`, { cause });
}

function reason(errno: number): string {
  return getSystemErrorMap().get(errno)?.[1] ?? `system error ${errno}`;
}
