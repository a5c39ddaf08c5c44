"""Payoffs and mixes in words."""

from collections.abc import Mapping

from explorer.text.wording import listed


def number_text(number: float) -> str:
    """Three figures or a whole number, with an exponent only for the extremes."""
    return f"{number:.0f}" if 100 <= abs(number) < 1e7 else f"{number + 0.0:.3g}"


def share_text(share: float) -> str:
    """A share that is not quite none or all never reads as if it were."""
    if 1e-9 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 - 1e-9 else f"{abs(round(share, 9)):.0%}"


def range_text(low: float, high: float) -> str:
    ends = share_text(low), share_text(high)
    return ends[0] if ends[0] == ends[1] else f"{ends[0][:-1]}–{ends[1]}"


def mix_text(mix: Mapping[str, float]) -> str:
    return listed([f"{share_text(share)} {name}" for name, share in mix.items() if share > 0])
