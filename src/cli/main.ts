#!/usr/bin/env node
import { SitecarveError, UsageError } from "../run/errors.js";
import { endWithStarter } from "./larger-heap.js";
import { printableLines } from "./print/terminal.js";
import { runProgram } from "./program.js";

function fail(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  const expected = error instanceof SitecarveError || (error instanceof Error && "syscall" in error);
  const advice = error instanceof UsageError ? "\nAdd --help to see the options and examples." : "";
  process.stderr.write(printableLines(`sitecarve: ${expected ? "" : "unexpected error: "}${message}${advice}\n`));
  process.exitCode = error instanceof UsageError ? 2 : 1;
}

// A reader that has seen enough, such as `head`, closes the pipe. Files are complete before anything is printed.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
  process.exit();
});
process.stderr.on("error", () => process.exit());
// Past a limit on file size, let the write fail with a message instead of the process dying.
process.on("SIGXFSZ", () => undefined);
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
endWithStarter();

// Node leaves once nothing can wake it, and a job that waits for ever must not pass for one that is done.
const failUnfinished = (): void => fail(new Error("the job stopped before it was done"));
process.once("beforeExit", failUnfinished);
await runProgram(process.argv.slice(2)).catch(fail);
process.off("beforeExit", failUnfinished);
