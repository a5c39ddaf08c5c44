"""The templates and static files of every panel and offline page."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from explorer.coach.questions import Question
from explorer.coach.winning import how_to_win
from explorer.drawing import SEATS
from explorer.engine import seat_name
from explorer.engine.play.move_parts import with_colours
from explorer.formats.rulebook import ORIGINS, option_rulings, our_part

_templates = Environment(
    loader=PackageLoader("explorer.ui"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_templates.globals.update(SEATS=SEATS, seat_name=seat_name, question_of=Question.of)
_templates.globals.update(ORIGINS=ORIGINS, rulings_of=option_rulings, our_part=our_part)
_templates.globals.update(how_to_win=how_to_win, with_colours=with_colours)


def static(name: str) -> str:
    return (Path(__file__).parents[1] / "static" / name).read_text(encoding="utf-8")


def script(*names: str) -> str:
    """A widget's module, with `revive` to name as its `initialize`."""
    return "\n".join(map(static, ("revive.js", *names)))


def render(template: str, /, **values: Any) -> str:
    """Fill a template. Every value is escaped, so users' text stays text."""
    return _templates.get_template(f"{template}.html").render(values)
