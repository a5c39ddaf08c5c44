"""A verdict that seems to contradict its interval says why."""

from explorer.analysis.statistics.verdicts import Hypothesis, judged


def around(middle, spread=1):
    """100 differences, whose mean has a standard error of a tenth of `spread`."""
    return Hypothesis([middle - spread, middle + spread] * 50, 0.01, False)


def test_a_gap_that_fails_only_among_several_measures_is_explained():
    # 2.4 standard errors has a chance of 0.018: under 0.05, but over a fifth of it.
    assert judged([around(0.24)], 0.02)[0][1].kind == "differs"
    others = [around(0.01, spread) for spread in (1, 2, 3, 4)]
    (estimate, verdict), *rest = judged([around(0.24), *others], 0.02)
    assert estimate.low > 0 and verdict.kind == "can't tell"
    assert verdict.text.endswith("needed (one of 5 measures can show such a gap by luck)")
    assert not any("luck" in verdict.text for _, verdict in rest)
