"""Odds that count all that the rules make public, by running the rules in other worlds.

`flow` follows the unseen cards, and `rerun` runs one stride with other faces on them. A `Step`
joins the two. `odds` then takes the first of these that it can: the fold, if `probing` proves that
it misses nothing; a `listing` of every world; the fold with what probing presumes; or `chains`.
"""
