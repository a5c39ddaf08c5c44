"""Odds that count all that the rules make public, by running the rules in other worlds.

`flow` follows the unseen cards, and a `Step` runs one stride again with other faces on them. `odds`
then takes the first of these that it can: the fold, if `probing` proves that it misses nothing; a
`listing` of every world; the fold with what probing presumes; or a sample from `chains`, or
from `traces` if secret choices are many.
"""
