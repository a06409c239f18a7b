"""Writes one archive for each seed of a large crawl, on Apache Spark.

    spark-submit carve.py CRAWL... --index DIR -o DIR [--seeds FILE] [--result FILE] [-- FILTER OPTIONS]

Every path must mean the same on the driver and on each executor, and sitecarve must be on the PATH of each.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from pyspark import SparkContext

ARCHIVE_ENDINGS = tuple(kind + packing for kind in (".warc", ".arc") for packing in ("", ".gz", ".zst")) + (".wacz",)


def local_path(text: str) -> str:
    """Spark's own file systems are out of sitecarve's reach, and `s3a://bucket` would pass for a folder `s3a:`."""
    if re.match(r"[a-z][a-z\d+.-]+://", text, re.IGNORECASE):
        raise argparse.ArgumentTypeError(f"{text} is a URL. Mount the storage on every node, and give that path")
    return os.path.abspath(text)


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    cut = argv.index("--") if "--" in argv else len(argv)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("crawl", nargs="+", type=local_path, help="archive files, or folders of them")
    parser.add_argument("--index", required=True, type=local_path, help="folder for the index")
    parser.add_argument("-o", "--output", required=True, type=local_path, help="folder for the archives")
    parser.add_argument("--seeds", type=local_path, help="list of seeds (default: those the crawl records)")
    parser.add_argument("--result", type=local_path, help="file for the sites, outputs and warnings, as JSON")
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


def spread(spark: SparkContext, arguments: list[str], per_task: int, command: list[str]) -> list[dict]:
    """Runs the command once for each batch of arguments, and gives the JSON results. A failure fails the job."""
    batches = [arguments[start : start + per_task] for start in range(0, len(arguments), per_task)]
    cores = spark.getConf().get("spark.task.cpus", "1")
    # An executor works in a scratch folder, and the options for filter may have relative paths.
    folder = os.getcwd()

    # RDD.pipe would start it with an empty environment, in which neither sitecarve nor node is found.
    def run(batch: list[str]) -> dict:
        words = [*command, "--jobs", cores, "--format", "json", *batch]
        done = subprocess.run(words, cwd=folder if os.path.isdir(folder) else None, capture_output=True)
        if done.returncode != 0:
            raise RuntimeError(f"{shlex.join(command)} failed: {done.stderr.decode(errors='replace')}")
        return json.loads(done.stdout)

    return spark.parallelize(batches, len(batches)).map(run).collect() if batches else []


def survey(command: list[str]) -> dict:
    """Has sitecarve say which seeds there are and which are dead, by its cheapest method."""
    run = subprocess.run([*command, "--method", "prefix", "--format", "json", "--quiet"], stdout=subprocess.PIPE)
    if not run.stdout:
        sys.exit(run.returncode)
    return json.loads(run.stdout)


def carve(spark: SparkContext, args: argparse.Namespace) -> dict:
    spread(spark, archive_files(args.crawl), 1, [*args.sitecarve, "index", "-o", args.index])

    # Each task gets all the seeds, since they are evidence for each other, and writes only its own sites.
    whole_crawl = [*args.crawl, "--index", args.index, *(["--seeds", args.seeds] if args.seeds else [])]
    overview = survey([*args.sitecarve, "detect", *whole_crawl])
    only = [f"--only={site['seed']}" for site in overview["sites"]]
    write = [*args.sitecarve, "filter", *whole_crawl, "-o", args.output + "/", "--force", *args.filter_options]
    batches = spread(spark, only, args.batch, write)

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
        unfinished = Path(args.result).with_name(f".{Path(args.result).name}.part")
        unfinished.write_text(json.dumps(result, indent=2))
        unfinished.replace(args.result)
    print(f"Wrote {len(result['outputs'])} archives to {args.output}")
    for notice in result["warnings"] + result["failedSeeds"]:
        print(f"{notice['code']}: {ascii(notice['message'])}")
    return 1 if result["failedSeeds"] else 0


if __name__ == "__main__":
    sys.exit(main())
