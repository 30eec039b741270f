"""Draws the headline goals as bars on a logarithmic scale."""

from html import escape
from math import ceil, floor, log10

from bench.harness.report import ratio
from bench.harness.scores import Done, scores

WIDTH, LEFT, RIGHT = 860, 420, 70
ROW, TOP, BOTTOM = 26, 44, 34
TITLE = "Times as fast as the fastest peer"
STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328; dominant-baseline: central }
.title { font-weight: 600 } .faint { fill: #59636e } .rule { stroke: #d1d9e0 }
.faster { fill: #1f6feb } .slower { fill: #cf222e }
"""


def chart(done: Done) -> str:
    """A bar for each headline, through whichever of byway's interfaces is slowest at it."""
    ranked = sorted(scores(done), key=lambda score: -score.speedup)
    slowest = {score.goal.headline: score for score in ranked}
    bars = [score for score in ranked if score.goal.headline and score in slowest.values()]
    powers = [0, 1, *(log10(score.speedup) for score in bars)]
    low, high = floor(min(powers)), ceil(max(powers))
    base = TOP + ROW * len(bars)

    def x(speedup: float) -> int:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (log10(speedup) - low) / (high - low))

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {base + BOTTOM}">',
        f"<title>{TITLE}</title><style>{STYLE}</style>",
        '<rect fill="#fff" width="100%" height="100%" rx="6"/>',
        f'<text class="title" x="{LEFT}" y="22">{TITLE}</text>',
    ]
    for tick in (10.0**power for power in range(low, high + 1)):
        parts += [
            f'<path class="rule" d="M{x(tick)} {TOP}V{base}"/>',
            f'<text class="faint" x="{x(tick)}" y="{base + 16}" text-anchor="middle">'
            f"{ratio(tick)}</text>",
        ]
    for row, score in enumerate(bars):
        y, (start, end) = TOP + ROW * row + ROW // 2, sorted([x(1), x(score.speedup)])
        kind = "faster" if score.speedup >= 1 else "slower"
        parts += [
            f'<text x="16" y="{y}">{escape(score.goal.headline)}</text>',
            f'<text class="faint" x="{LEFT - 12}" y="{y}" text-anchor="end">'
            f"{escape(score.rival)}</text>",
            f'<rect class="{kind}" x="{start}" y="{y - 8}" width="{end - start}" height="16"/>',
            f'<text x="{end + 6}" y="{y}">{ratio(score.speedup, score.sampled)}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
