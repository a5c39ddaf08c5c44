"""The panels.

In the main one, `panel` hands each click to `actions`, which change a `sitting`; then `parts`
draws it. `design`, `many` and `payoffs` are the report, the Many games stage and the payoff lab.
All are built of `widgets`, `surface` (HTML), `live_chart` and `uploads`.
"""
