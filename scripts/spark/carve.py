"""Writes one archive for each seed of a large crawl, on Apache Spark.

    spark-submit carve.py CRAWL... --index DIR -o DIR [--seeds FILE] [--result FILE] [-- FILTER OPTIONS]

Tasks index the files, one run on the driver decides what each archive holds, and tasks write the archives.
Every path must mean the same on the driver and on each executor, and sitecarve must be on the PATH of each.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import uuid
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
    parser.add_argument("--result", type=local_path, help="file for filter's result, as JSON")
    parser.add_argument("--batch", type=int, default=25, help="sites for each task (default: 25)")
    parser.add_argument("--sitecarve", type=shlex.split, default="sitecarve", help="the command that runs sitecarve")
    parser.add_argument("--force", action="store_true", help="write into a folder that is not empty")
    args = parser.parse_args(argv[:cut])
    args.filter_options = argv[cut + 1 :]
    if args.batch < 1:
        parser.error("--batch must be at least 1")
    if args.result and not Path(args.result).parent.is_dir() and str(Path(args.result).parent) != args.output:
        parser.error(f"the folder of {args.result} does not exist")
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


def spread(spark: SparkContext, batches: list[list[str]], command: list[str]) -> list[dict]:
    """Runs the command once for each batch of arguments, and gives the JSON results. A failure fails the job."""
    # An executor works in a scratch folder, and --sitecarve may have a relative path.
    folder = os.getcwd()

    # RDD.pipe would start it with an empty environment, in which neither sitecarve nor node is found.
    def run(batch: list[str]) -> dict:
        words = [*command, "--format", "json", *batch]
        done = subprocess.run(words, cwd=folder if os.path.isdir(folder) else None, capture_output=True)
        if done.returncode != 0:
            raise RuntimeError(f"{shlex.join(command)} failed: {done.stderr.decode(errors='replace')}")
        return json.loads(done.stdout)

    return spark.parallelize(batches, len(batches)).map(run).collect() if batches else []


def decide(args: argparse.Namespace, plans: str) -> tuple[dict, int]:
    """Runs filter on the driver, since each site is evidence for the others. Gives its result and its exit status."""
    words = [*args.sitecarve, "filter", *args.crawl, "--index", args.index, "-o", args.output + "/"]
    words += ["--seeds", args.seeds] if args.seeds else []
    words += ["--force"] if args.force else []
    words += [] if "--dry-run" in args.filter_options else ["--plan", plans]
    run = subprocess.run([*words, "--format", "json", "--quiet", *args.filter_options], stdout=subprocess.PIPE)
    if not run.stdout or run.returncode < 0:
        sys.exit(run.returncode if run.returncode > 0 else f"sitecarve filter ended with {run.returncode} and no result")
    return json.loads(run.stdout), run.returncode


def write(spark: SparkContext, args: argparse.Namespace, result: dict) -> None:
    """Has tasks write the planned archives, and puts their sizes, hashes and warnings into filter's result."""
    sites = [output["plan"] for output in result["outputs"]]
    # The rest can be larger than all the sites together, so it starts first and has a task to itself.
    rest = [result["rest"]] if "rest" in result else []
    batches = [[output["plan"]] for output in rest]
    batches += [sites[start : start + args.batch] for start in range(0, len(sites), args.batch)]
    tasks = spread(spark, batches, [*args.sitecarve, "write", "--force"])

    written = {output["plan"]: output for task in tasks for output in task["outputs"]}
    for output in result["outputs"] + rest:
        actual = written[output.pop("plan")]
        output.update({field: actual[field] for field in ("records", "bytes", "sha256")})
    known = {json.dumps(warning) for warning in result["warnings"]}
    raised = {json.dumps(warning): warning for task in tasks for warning in task["warnings"]}
    result["warnings"] += [warning for key, warning in raised.items() if key not in known]


def carve(spark: SparkContext, args: argparse.Namespace) -> tuple[dict, int]:
    cores = spark.getConf().get("spark.task.cpus", "1")
    files = [[file] for file in archive_files(args.crawl)]
    spread(spark, files, [*args.sitecarve, "index", "-o", args.index, "--jobs", cores])

    # Every node can read the index's folder, and several jobs may share it.
    plans = os.path.join(args.index, f".plans-{uuid.uuid4().hex}")
    try:
        result, status = decide(args, plans)
        if not result["dryRun"]:
            write(spark, args, result)
        return result, status
    finally:
        shutil.rmtree(plans, ignore_errors=True)


def main() -> int:
    args = parse_arguments(sys.argv[1:])
    with SparkContext(appName="sitecarve") as spark:
        result, status = carve(spark, args)
    # spark-submit mixes standard error into standard output, so data goes to a file.
    if args.result:
        unfinished = Path(args.result).with_name(f".{Path(args.result).name}.part")
        unfinished.write_text(json.dumps(result, indent=2))
        unfinished.replace(args.result)
    print(f"Wrote {0 if result['dryRun'] else len(result['outputs'])} archives to {args.output}")
    for notice in result["warnings"] + result["failedSeeds"]:
        print(f"{notice['code']}: {ascii(notice['message'])}")
    return status


if __name__ == "__main__":
    sys.exit(main())
