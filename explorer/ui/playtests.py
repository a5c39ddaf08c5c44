"""What people's games show: as one offline page, or as text."""

from contextlib import suppress
from textwrap import fill

from markupsafe import Markup

from explorer.charts.playtests import beside_chart
from explorer.charts.simulations import Beside, distribution_chart
from explorer.coach.playtests.findings import Findings, Group, Table, Unmet
from explorer.coach.playtests.records import Record
from explorer.match.instants import instants_to
from explorer.match.seen import Seen
from explorer.text.tables import aligned
from explorer.text.wording import counted
from explorer.ui.kit.offline import chart_html, offline_page
from explorer.ui.kit.templates import render, static

NO_REFUSALS = "The records hold no refused move."


def _board(record: Record, step: int) -> Markup:
    """As the seat to move saw it."""
    timeline = record.open()
    node = timeline.line()[step]
    seen = Seen(timeline, node.position.actor or 0, instants_to(timeline, node)[-1])
    with suppress(Exception):  # a board that fails to draw need not cost the page
        return Markup(seen.scene.svg())
    return Markup()


def _plots(group: Group) -> list[tuple[str, Markup, str]]:
    if not (group.bots and group.bots.games and group.people.games):
        return []
    both = Beside(group.bots, group.people)
    charts = beside_chart(both), distribution_chart(both)
    height = max(280, 70 + 42 * len(charts[0].y.ticks or ()))
    return [(chart.title, chart_html(chart, height), chart.reading) for chart in charts]


def _basis(group: Group) -> str:
    return group.people.basis + (f" Beside {group.bots.basis}" if group.bots else "")


def _among_bots(unmet: Unmet) -> str:
    return f"in {unmet.bots} of {unmet.watched} bots' games" if unmet.watched else ""


def playtest_page(findings: Findings) -> str:
    helpers = {"board": _board, "plots": _plots, "basis": _basis, "among_bots": _among_bots}
    body = render("playtests", found=findings, none_refused=NO_REFUSALS, **helpers)
    title = f"{findings.game.title}: how people played"
    return offline_page(title, Markup(body), style=static("room.css"))


def _lines(table: Table) -> list[str]:
    return aligned([table.head, *table.rows]) if table.rows else []


def playtest_text(findings: Findings) -> str:
    lines = [f"{findings.game.title}: how people played"]
    for group in findings.groups:
        lines += ["", *filter(None, [group.people.label]), fill(_basis(group), 100)]
        lines += [*_lines(group.results), fill(group.people.conclusion, 100)]
        for mix in group.mixes:
            model = group.model[0].upper() + group.model[1:]
            rows = [
                [
                    share.move,
                    f"{share.people:.0%}",
                    "" if share.model is None else f"{share.model:.0%}",
                    f"costs {share.cost:.2g} ({mix.unit})" if share.cost else "",
                ]
                for share in mix.shares
            ]
            lines += ["", f"{mix.title}: {counted(mix.decisions, 'decision')}"]
            lines += _lines(Table(["", "People", model, ""], rows))
        if group.slips:
            slips = group.slips.gravest
            told = (f"{s.situation} ({counted(s.times, 'time')}): {s.text}" for s in slips)
            lines += ["", "Mistakes", *(fill(text, 100) for text in (*told, group.slips.basis))]
        lines += ["", "Rules that never came up" if group.unmet else "Every rule came up."]
        lines += aligned((f"  {each.rule.id}", _among_bots(each)) for each in group.unmet)
    if (table := findings.by_rule).rows:
        lines += ["", "By rule", *_lines(table)]
    lines += ["", "Refusals that people met" if findings.refusals else NO_REFUSALS]
    lines += aligned(
        (f"  {r.rule}", f"{counted(r.times, 'time')} in {counted(r.games, 'game')}", r.tried[0])
        for r in findings.refusals
    )
    return "\n".join([*lines, *(f"Passed over: {t}" for t in findings.playtests.passed_over)])
