/** A failure that the user can act on. The message names the cause, the place and what to do; the code is stable. */
export class SitecarveError extends Error {
  override readonly name: string = "SitecarveError";

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The request itself is wrong, whatever the input holds: a bad parameter, or options that contradict each other. */
export class UsageError extends SitecarveError {
  override readonly name: string = "UsageError";

  constructor(message: string) {
    super("usage", message);
  }
}

/** The machine has the memory for a job, and Node's heap does not. The command line then runs the job again. */
export class HeapTooSmall extends SitecarveError {
  constructor(
    message: string,
    /** A value of `--max-old-space-size` that is enough. */
    readonly megabytes: number,
  ) {
    super("heap-too-small", message);
  }
}

/** A lone path would be taken for a list of its characters. */
export function checkPathList(paths: unknown): void {
  if (!Array.isArray(paths)) throw new UsageError('Give the paths as an array, such as ["crawl.warc.gz"].');
}

/** Why a crawl cannot come from standard input. */
export const NO_PIPES = "A pipe will not do, since a crawl is read more than once. Save it to a file, and name that.";
