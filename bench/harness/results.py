"""What the runs found, kept in one JSON file from run to run."""

import json
from dataclasses import asdict, dataclass, field

from bench.harness.model import Contender, Job, Phase
from bench.task import CACHE, Timing

FILE = CACHE / "results.json"


@dataclass
class Result:
    """One run of one job. Contenders go by name."""

    seed: int
    commit: str
    nodes: int = 0
    arcs: int = 0
    timings: dict[str, Timing] = field(default_factory=dict)
    skips: dict[str, str] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def seconds(self, contender: Contender | None, phase: Phase) -> float | None:
        timing = self.timings.get(contender.name) if contender else None
        return getattr(timing, phase, None)

    def fastest_peer(self, job: Job, phase: Phase) -> Contender | None:
        peers = (contender for contender in job.contenders if contender.role == "peer")
        times = {peer: seconds for peer in peers if (seconds := self.seconds(peer, phase))}
        return min(times, key=times.__getitem__, default=None)

    def speedup(self, subject: Contender, rival: Contender | None, phase: Phase) -> float | None:
        ours, theirs = self.seconds(subject, phase), self.seconds(rival, phase)
        return theirs / ours if ours and theirs else None

    def is_sampled(self, contender: Contender | None) -> bool:
        return contender is not None and self.timings.get(contender.name, Timing()).sampled


def load() -> dict[str, Result]:
    saved = json.loads(FILE.read_text()) if FILE.exists() else {}
    for fields in saved.values():
        fields["timings"] = {name: Timing(**timing) for name, timing in fields["timings"].items()}
    return {name: Result(**fields) for name, fields in saved.items()}


def save(results: dict[str, Result]) -> None:
    FILE.write_text(json.dumps({name: asdict(job) for name, job in results.items()}, indent=1))
