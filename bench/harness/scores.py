"""Results against their targets."""

from collections.abc import Iterator
from typing import NamedTuple

from bench.harness.model import Contender, Job, Phase, Target
from bench.harness.results import Result


class Score(NamedTuple):
    job: Job
    target: Target
    rival: Contender
    phase: Phase
    speedup: float
    sampled: bool


def scores(job: Job, result: Result) -> Iterator[Score]:
    """The job's own targets, then the one against the fastest peer unless that repeats one."""
    judged = set()
    for target in (*job.targets, Target(job.contenders[0])):
        phase = target.phase or job.phase
        rival = target.rival or result.fastest_peer(job, phase)
        speedup = result.speedup(target.subject, rival, phase)
        if rival and speedup and (pair := (target.subject, rival.name)) not in judged:
            judged.add(pair)
            yield Score(job, target, rival, phase, speedup, result.is_sampled(rival))
