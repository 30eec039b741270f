"""Results as Markdown tables."""

# ruff: noqa: RUF001

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bench.harness.model import RUST, SCIPY, Contender, Job, Phase
from bench.harness.results import Result
from bench.harness.scores import scores
from bench.inputs.sources import Generated, Town

BYTES_AN_ELEMENT = 32
READING_ALLOWANCE = 2
# Below this many nodes, a process's own megabytes hide those of the graph.
LEAST_WEIGHED = 100_000
MOST_GROWTH = 15

Done = list[tuple[Job, Result]]


def line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def heading(title: str, *columns: str) -> str:
    return f"\n## {title}\n\n{line(*columns)}\n{line(*['---'] * len(columns))}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.3g}"


def duration(seconds: float | None) -> str:
    if not seconds:
        return ""
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def ratio(speedup: float | None, sampled: bool = False) -> str:
    return f"{'≈' * sampled}{figure(speedup)}×" if speedup else ""


def megabytes(size: float) -> str:
    return f"{figure(size / 1e6)} MB"


def verdict(bound: str, met: bool) -> str:
    return f"{bound} {'met' if met else '**missed**'}"


TIMES = heading(
    "Times",
    *("Job", "Contender", "Read", "Query", "Write", "Together", "Peak"),
    *("× SciPy", "× SciPy, together", "× fastest peer"),
)


def times_row(job: Job, result: Result, contender: Contender) -> str:
    name = contender.name
    if name in result.failures:
        return line(job.name, name, f"**FAILED**: {result.failures[name]}")
    if name not in result.timings:
        return line(job.name, name, f"skipped: {result.skips.get(name, 'not run')}")
    timing = result.timings[name]
    mark = "≈" * timing.sampled
    times = [duration(timing.read), mark + duration(timing.query), duration(timing.write)]
    times.append(mark + duration(timing.together))
    fastest = result.fastest_peer(job, job.phase)
    comparisons: list[tuple[Contender | None, Phase]]
    comparisons = [(SCIPY, job.phase), (SCIPY, "together"), (fastest, job.phase)]
    ratios = (
        ratio(result.speedup(contender, rival, phase), result.is_sampled(rival))
        if contender.role == "byway"
        else ""
        for rival, phase in comparisons
    )
    return line(job.name, name, *times, megabytes(timing.peak), *ratios)


def times(done: Done) -> Iterator[str]:
    yield TIMES
    for job, result in done:
        yield from (times_row(job, result, contender) for contender in job.contenders)


def targets(done: Done) -> Iterator[str]:
    yield heading("Targets", "Job", "Contender", "Against", "In", "As fast", "Floor", "Goal")
    for score in (score for job, result in done for score in scores(job, result)):

        def shown(speedup: float, in_units: bool = score.rival.role == "yardstick") -> str:
            return f"takes {figure(1 / speedup)}" if in_units else ratio(speedup)

        bounds = score.target.floor, score.target.goal
        yield line(
            *(score.job.name, score.target.subject.name, score.rival.name, score.phase),
            "≈" * score.sampled + shown(score.speedup),
            *(verdict(shown(bound), score.speedup >= bound) if bound else "" for bound in bounds),
        )


def memory(done: Done) -> Iterator[str]:
    yield heading("Memory", "Job", "Nodes", "Arcs", "Loaded", "Bound", "Peak in reading", "Bound")
    for job, result in done:
        timing = result.timings.get(RUST.name)
        if timing and timing.loaded and timing.reading_peak and result.nodes >= LEAST_WEIGHED:
            most = BYTES_AN_ELEMENT * (result.nodes + result.arcs)
            cells = [job.name, f"{result.nodes:,}", f"{result.arcs:,}"]
            for size, bound in (
                (timing.loaded, most),
                (timing.reading_peak, READING_ALLOWANCE * most),
            ):
                cells += [megabytes(size), verdict(megabytes(bound), size <= bound)]
            yield line(*cells)


def growth(done: Done) -> Iterator[str]:
    yield heading("Ten times the input", "Job", "A tenth", "The whole", "Growth", "Bound")
    results = {job.name: result for job, result in done}
    for job, result in done:
        if not isinstance(job.source, Generated | Town):
            continue
        smaller = replace(job, source=replace(job.source, size=job.source.size // 10))
        door = job.contenders[0]
        before = results[smaller.name].seconds(door, job.phase) if smaller.name in results else None
        if before and (after := result.seconds(door, job.phase)):
            bound = verdict(ratio(MOST_GROWTH), after <= MOST_GROWTH * before)
            yield line(job.name, duration(before), duration(after), ratio(after / before), bound)


def failures(done: Done) -> Iterator[str]:
    yield heading("Failures", "Job", "Contender", "What went wrong")
    for job, result in done:
        yield from (line(job.name, *failure) for failure in result.failures.items())


def joined(*tables: Iterable[str]) -> str:
    """The tables that have rows."""
    return "\n".join("\n".join(lines) for lines in map(list, tables) if len(lines) > 1)


def verdicts(done: Done) -> str:
    return joined(targets(done), memory(done), growth(done), failures(done))


def page(done: Done) -> str:
    runs = sorted({f"{result.commit} with seed {result.seed}" for _, result in done})
    legend = f"Measured at {', '.join(runs)}. ≈ marks what is extrapolated from a sample."
    return f"# Benchmark results\n\n{legend}\n{verdicts(done)}\n{joined(times(done))}\n"
