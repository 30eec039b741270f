"""Results as Markdown tables."""

# ruff: noqa: RUF001

from collections.abc import Iterable, Iterator

from bench.harness.model import RUST
from bench.harness.scores import Done, scores
from bench.inputs.sources import Generated, abbreviated

BYTES_AN_ELEMENT = 32
READING_ALLOWANCE = 2
# Below this many nodes, a process's own megabytes hide those of the graph.
LEAST_WEIGHED = 200_000
MOST_GROWTH = 15

Rows = Iterator[Iterable[object]]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.3g}"


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def ratio(speedup: float, sampled: bool = False) -> str:
    return f"{'≈' * sampled}{figure(speedup)}×"


def megabytes(size: float) -> str:
    return f"{figure(size / 1e6)} MB"


def verdict(bound: str, met: bool) -> str:
    return f"{bound} {'met' if met else '**missed**'}"


def times(done: Done) -> Rows:
    yield "Job", "Contender", "Runs", "Medians, with the peak memory so far"
    for job, result in done:
        for name, runs in result.runs.items():
            medians = [(phase, t) for phase in runs[0] if (t := result.median(name, phase))]
            cells = (
                f"{phase} {'≈' * (t.share < 1)}{duration(t.seconds)} ({megabytes(t.peak)})"
                for phase, t in medians
            )
            yield job.name, name, len(runs), "; ".join(cells)
        for label, reasons in ("not run", result.not_run), ("**FAILED**", result.failures):
            yield from ((job.name, name, 0, f"{label}: {why}") for name, why in reasons.items())


def goals(done: Done) -> Rows:
    yield "Job", "Phase", "Through", "Against", "As fast", "Goal"
    for job, goal, subject, rival, speedup, sampled in scores(done):
        met = verdict(ratio(goal.ratio), speedup >= goal.ratio)
        yield job, goal.phase, subject, rival, ratio(speedup, sampled), met


def memory(done: Done) -> Rows:
    yield "Job", "Nodes", "Arcs", "Loaded", "Bound", "Peak in reading", "Bound"
    for job, result in done:
        timing = result.median(RUST.name, "read")
        if timing and job.question == "read" and result.nodes >= LEAST_WEIGHED:
            most = BYTES_AN_ELEMENT * (result.nodes + result.arcs)
            cells = [job.name, f"{result.nodes:,}", f"{result.arcs:,}"]
            for size, bound in (timing.held, most), (timing.peak, READING_ALLOWANCE * most):
                cells += [megabytes(size), verdict(megabytes(bound), size <= bound)]
            yield cells


def growth(done: Done) -> Rows:
    yield "Job", "A tenth of the input", "The whole", "Growth", "Bound"
    medians = {
        job.name.partition("/")[2]: (job.source, timing.seconds)
        for job, result in done
        if (timing := result.median(RUST.name, "read" if job.question == "read" else "query"))
    }
    for name, (source, after) in medians.items():
        if isinstance(source, Generated):
            smaller = f"{name.rpartition('-')[0]}-{abbreviated(source.size // 10)}"
            if smaller in medians and (before := medians[smaller][1]):
                bound = verdict(ratio(MOST_GROWTH), after <= MOST_GROWTH * before)
                yield name, duration(before), duration(after), ratio(after / before), bound


def page(done: Done) -> str:
    runs = sorted({f"{result.commit} with seed {result.seed}" for _, result in done})
    lines = [f"Measured at {', '.join(runs)}. ≈ marks what is extrapolated from a sample."]
    for table in times, goals, memory, growth:
        heading, *rows = ([*map(str, row)] for row in table(done))
        if rows:
            lines += ["", f"## {table.__name__.title()}", ""]
            lines += (f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))
    return "\n".join([*lines, ""])
