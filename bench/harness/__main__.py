"""Runs byway beside its peers, checks that the answers agree, and reports the times."""

import argparse
import re
import subprocess
from pathlib import Path

from bench.harness import report, results, running
from bench.harness.chart import chart
from bench.harness.jobs import JOBS
from bench.harness.model import Job
from bench.task import CACHE, ROOT


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/run", description=__doc__)
    add = parser.add_argument
    add("--only", default="", metavar="PATTERN", help="a regular expression, or `headline`")
    add("--size", nargs="+", choices=JOBS, default=["standard"], help="default: standard")
    add("--seed", type=int, default=1, metavar="N", help="of the inputs and of the queries' ends")
    add("--limit", type=float, default=180, metavar="SECONDS", help="for each contender")
    add("--list", action="store_true", help="only name the jobs")
    add("--chart", type=Path, metavar="SVG", help="only draw the saved results")
    return parser.parse_args()


def run(jobs: list[Job], seed: int, limit: float) -> report.Done:
    describe = ["git", "describe", "--always", "--dirty"]
    commit = subprocess.run(describe, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    done = [(job, results.Result(seed, commit.strip())) for job in jobs]
    print(report.TIMES, flush=True)
    for job, result in done:
        for contender in running.run(job, result, limit):
            print(report.times_row(job, result, contender), flush=True)
        if result.timings or result.failures:
            results.save(results.load() | {job.name: result})
    return done


def saved() -> report.Done:
    found = results.load()
    return [(job, found[job.name]) for jobs in JOBS.values() for job in jobs if job.name in found]


def main() -> None:
    options = arguments()
    jobs = [
        job
        for size in options.size
        for job in JOBS[size]
        if re.search(options.only, job.name) or (job.headline and options.only == "headline")
    ]
    if options.chart:
        options.chart.write_text(chart(saved()))
    elif not jobs:
        raise SystemExit(f"no job of that size matches {options.only}; see --list")
    elif options.list:
        print(*(job.name for job in jobs), sep="\n")
    else:
        done = run(jobs, options.seed, options.limit)
        (CACHE / "results.md").write_text(report.page(saved()))
        print(report.verdicts(done))
        raise SystemExit(any(result.failures for _, result in done))


main()
