"""Writing best play's values on a tree."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from explorer.analysis.solving.best_play import solve
from explorer.analysis.solving.stakes import TIE, WIN
from explorer.engine import CHANCE, REFEREE, View

if TYPE_CHECKING:
    from explorer.analysis.trees.tree import Twig


def _moves(twig: "Twig") -> Iterator["Twig"]:
    for child in twig.children:
        yield from _moves(child) if child.kind == "fold" else [child]


def _mark(twig: "Twig", view: View[Any], mix: bool) -> str:
    solved = solve(view)
    for child in _moves(twig):
        if child.move and child.move in solved.moves:
            value, share = solved.moves[child.move], solved.mix.get(child.move, 0)
            hidden = view.has_secrets
            child.best = share > TIE if hidden else child.move in solved.best
            child.worth = f"{value:.0%}" if solved.unit == WIN else f"{value:+.2f}"
            child.worth += " ★" * child.best
            if mix:
                child.worth = f"{share:.0%}" if child.best and share < 1 - TIE else ""
            child.tip += f" Under best play it is worth {value:.4g} ({solved.unit})"
            child.tip += f", and is chosen {share:.0%} of the time." if hidden else "."
    return str(solved)


def mark_best(root: "Twig", view: View[Any], *, mix: bool = False) -> None:
    """Value the moves from `view`, and the later ones wherever that gives nothing away.

    With `mix`, moves show how often they are played. A ValueError refuses a large game.
    """
    here = next((twig for twig in root.walk() if twig.cursor), root)
    sees_all = view.seat is REFEREE or not view.has_secrets
    for twig in here.walk():
        actor = twig.actor
        if twig.position and sees_all and actor is not None and actor is not CHANCE:
            solution = _mark(twig, View(twig.position, actor), mix)
        elif twig is here:
            solution = _mark(twig, view, mix)
        if twig is here:
            root.solution = solution
