"""Runs byway beside its peers, checks that the answers agree, and reports the times."""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from bench.harness.chart import chart
from bench.harness.jobs import JOBS
from bench.harness.model import Job
from bench.harness.report import page
from bench.harness.running import Effort, Result, run
from bench.harness.scores import Done
from bench.task import CACHE, ROOT

RESULTS = CACHE / "results.json"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/run", description=__doc__)
    add = parser.add_argument
    add("jobs", nargs="?", default="^(?!huge)", help="a regular expression for the jobs' names")
    add("--without", default="^$", metavar="PATTERN", help="contenders to leave out")
    add("--seed", type=int, default=1, metavar="N", help="of the inputs and of the queries' ends")
    add("--runs", type=int, default=11, metavar="N", help="of each contender (default: 11)")
    add("--seconds", type=float, default=15, metavar="S", help="after which it is run no more")
    add("--limit", type=float, default=300, metavar="S", help="for one run")
    add("--built", action="store_true", help="do not build byway first")
    add("--list", action="store_true", help="only name the jobs")
    add("--chart", type=Path, metavar="SVG", help="only draw the saved results")
    return parser.parse_args()


def saved() -> Done:
    found = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    return [(job, Result(**found[job.name])) for job in JOBS if job.name in found]


def run_all(jobs: list[Job], options: argparse.Namespace) -> Done:
    describe = ["git", "describe", "--always", "--dirty"]
    commit = subprocess.run(describe, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    done = [(job, Result(options.seed, commit.strip())) for job in jobs]
    for job, result in done:
        print(job.name, file=sys.stderr)
        kept = tuple(each for each in job.contenders if not re.search(options.without, each.name))
        effort = Effort(options.runs, options.seconds, options.limit)
        run(replace(job, contenders=kept), result, effort)
        if result.runs or result.failures:
            results = {job.name: vars(result) for job, result in [*saved(), (job, result)]}
            RESULTS.write_text(json.dumps(results))
            RESULTS.with_suffix(".md").write_text(page(saved()))
    return done


def main() -> None:
    options = arguments()
    jobs = [job for job in JOBS if re.search(options.jobs, job.name)]
    if options.chart:
        options.chart.write_text(chart(saved()))
    elif not jobs:
        raise SystemExit(f"no job matches {options.jobs}; see --list")
    elif options.list:
        print(*(job.name for job in jobs), sep="\n")
    else:
        done = run_all(jobs, options)
        print(page(done))
        raise SystemExit(any(result.failures for _, result in done))


main()
