"""What boards, charts and bots often ask of a view."""

from typing import Any

from explorer.engine.view import View


def seat_to_move(view: View[Any]) -> int | None:
    """None at a chance step, in a frame and at the end."""
    return view.actor if view.actor is not None and view.actor >= 0 else None


def featured_seat(view: View[Any]) -> int | None:
    """The seat to draw for: the viewer's own or, for an onlooker, the one to move."""
    return view.seat if view.seat >= 0 else seat_to_move(view)


def faces_in(view: View[Any], zone: str) -> list[str]:
    """The faces that the viewer can see in a zone."""
    return [card.face for card in view.zones[zone] if card.face]
