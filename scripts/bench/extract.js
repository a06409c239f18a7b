// Reads a crawl and extracts every feature group on one thread: the baseline's job.
import { loadCrawl } from "../../dist/crawl/load.js";
import { PAPER_GROUPS } from "../../dist/features/page.js";
import { runJob } from "../../dist/run/run.js";

await runJob({}, (run) => loadCrawl([process.argv[2]], { extraction: { groups: PAPER_GROUPS }, jobs: 1 }, run));
