"""Writes one archive for each seed of a large crawl, on Apache Spark.

    spark-submit carve.py CRAWL... --index DIR -o DIR [--seeds FILE] [--result FILE] [-- FILTER OPTIONS]

Every path must mean the same on the driver and on each executor, and sitecarve must be installed on all of them.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

from pyspark import SparkContext

ARCHIVE_ENDINGS = tuple(kind + packing for kind in (".warc", ".arc") for packing in ("", ".gz", ".zst")) + (".wacz",)


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    cut = argv.index("--") if "--" in argv else len(argv)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("crawl", nargs="+", type=os.path.abspath, help="archive files, or folders of them")
    parser.add_argument("--index", required=True, type=os.path.abspath, help="folder for the index")
    parser.add_argument("-o", "--output", required=True, type=os.path.abspath, help="folder for the archives")
    parser.add_argument("--seeds", type=os.path.abspath, help="list of seeds (default: those the crawl records)")
    parser.add_argument("--result", type=Path, help="file for the sites, outputs and warnings, as JSON")
    parser.add_argument("--batch", type=int, default=25, help="sites for each task (default: 25)")
    parser.add_argument("--sitecarve", type=shlex.split, default="sitecarve", help="the command that runs sitecarve")
    parser.add_argument("--force", action="store_true", help="write into a folder that is not empty")
    args = parser.parse_args(argv[:cut])
    args.filter_options = argv[cut + 1 :]
    if args.batch < 1:
        parser.error("--batch must be at least 1")
    # Tasks always replace their archives, since a retried task meets its own. So the refusal is made here, once.
    if not args.force and any(Path(args.output).glob("*")):
        parser.error(f"{args.output} is not empty; add --force to replace the archives in it")
    return args


def archive_files(crawl: list[str]) -> list[str]:
    """The files to index in parallel. One with an unusual name is not lost: the next step indexes it."""
    files = set()
    for path in map(Path, crawl):
        found = (file for file in path.rglob("*") if file.name.lower().endswith(ARCHIVE_ENDINGS))
        files.update(found if path.is_dir() else [path])
    # Alone, an empty file would fail its task. The next step warns of it.
    return sorted(str(file) for file in files if not file.is_file() or file.stat().st_size > 0)


def pipe(spark: SparkContext, arguments: list[str], per_task: int, command: list[str]) -> list[dict]:
    """Runs the command once for each batch of arguments, and gives the JSON results. A failure fails the job."""
    tasks = -(-len(arguments) // per_task)
    if tasks == 0:
        return []
    cores = spark.getConf().get("spark.task.cpus", "1")
    xargs = ["xargs", "--no-run-if-empty", "--delimiter=\\n", *command, "--jobs", cores, "--format", "json"]
    printed = spark.parallelize(arguments, tasks).pipe(shlex.join(xargs), checkCode=True).glom().collect()
    return [json.loads("\n".join(lines)) for lines in printed if lines]


def survey(command: list[str]) -> dict:
    """Has sitecarve say which seeds there are and which are dead, by its cheapest method."""
    run = subprocess.run([*command, "--method", "prefix", "--format", "json", "--quiet"], stdout=subprocess.PIPE)
    if not run.stdout:
        sys.exit(run.returncode)
    return json.loads(run.stdout)


def carve(spark: SparkContext, args: argparse.Namespace) -> dict:
    pipe(spark, archive_files(args.crawl), 1, [*args.sitecarve, "index", "-o", args.index])

    # Each task gets all the seeds, since they are evidence for each other, and writes only its own sites.
    whole_crawl = [*args.crawl, "--index", args.index, *(["--seeds", args.seeds] if args.seeds else [])]
    overview = survey([*args.sitecarve, "detect", *whole_crawl])
    only = [f"--only={site['seed']}" for site in overview["sites"]]
    write = [*args.sitecarve, "filter", *whole_crawl, "-o", args.output + "/", "--force", *args.filter_options]
    batches = pipe(spark, only, args.batch, write)

    warnings = {json.dumps(warning): warning for batch in batches for warning in batch["warnings"]}
    return overview | {
        "sites": [site for batch in batches for site in batch["sites"]],
        "outputs": [output for batch in batches for output in batch["outputs"]],
        "warnings": list(warnings.values()),
    }


def main() -> int:
    args = parse_arguments(sys.argv[1:])
    with SparkContext(appName="sitecarve") as spark:
        result = carve(spark, args)
    # spark-submit mixes standard error into standard output, so data goes to a file.
    if args.result:
        unfinished = args.result.with_name(f".{args.result.name}.part")
        unfinished.write_text(json.dumps(result, indent=2))
        unfinished.replace(args.result)
    print(f"Wrote {len(result['outputs'])} archives to {args.output}")
    for notice in result["warnings"] + result["failedSeeds"]:
        print(f"{notice['code']}: {ascii(notice['message'])}")
    return 1 if result["failedSeeds"] else 0


if __name__ == "__main__":
    sys.exit(main())
