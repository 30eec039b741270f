"""Results against their goals."""

from collections.abc import Iterator
from statistics import geometric_mean
from typing import NamedTuple

from bench.harness.model import Goal, Job
from bench.harness.running import Result

Done = list[tuple[Job, Result]]


class Score(NamedTuple):
    job: str
    goal: Goal
    subject: str
    rival: str
    speedup: float
    sampled: bool


def scores(done: Done) -> list[Score]:
    """One for each goal and interface. Pooled goals come last."""
    each = [score for job, result in done for score in scores_of(job, result)]
    found = [score for score in each if not score.goal.pooled]
    for name in dict.fromkeys(score.goal.headline for score in each if score.goal.pooled):
        pool = [score for score in each if score.goal.headline == name]
        mean = geometric_mean(score.speedup for score in pool)
        found.append(pool[0]._replace(job=f"geometric mean of {len(pool)}", speedup=mean))
    return found


def scores_of(job: Job, result: Result) -> Iterator[Score]:
    for goal in job.goals:
        timed = [(c, t) for c in job.contenders if (t := result.median(c.name, goal.phase))]
        rivals = [(t, c.name) for c, t in timed if goal.is_against(c)]
        for subject, ours in timed:
            if rivals and subject.role == "byway":
                theirs, rival = min(rivals)
                speedup = theirs.seconds / ours.seconds
                yield Score(job.name, goal, subject.name, rival, speedup, theirs.share < 1)
