"""The charts of when a push pays."""

from functools import partial

from explorer import charts, seat_name
from explorer.charts import FAINT, HEAT, INK, WARN, Cell, Chart, Dot, Label, Line, Story
from explorer.games.intro_quiz.bots import options_of, standing
from explorer.games.intro_quiz.knowing import LATE, NUMBERS, OUT, PLANS, RACE
from explorer.games.intro_quiz.pushing import Duel, Worth, duel
from explorer.games.intro_quiz.scoring import POINTS

LEADS = range(5, -6, -1)
LEFTS = (25, 15, 10, 6, 4, 3, 2, 1)
LOOKS = {"race": (WARN, "solid"), "late": (HEAT, "dashed"), "out": (FAINT, "dotted")}


def _duel(story: Story) -> tuple[Duel, int, int, int]:
    """The viewer's duel, seat, lead and questions left. An onlooker gets the player to move."""
    view = story.view
    seat = view.featured_seat or 0
    rival, lead, left = standing(view, seat)
    return duel(options_of(view), view.state.choice, seat, rival), seat, lead, left


def _basis(pair: Duel) -> str:
    return f"Exact against {seat_name(pair.rival)} alone, playing as the points bot."


def _assumed(pair: Duel) -> str:
    return (
        f"Every draw of the cards is counted, but {seat_name(pair.rival)} is taken to be the only "
        "rival and to play as the points bot, and your later plans to be the best."
    )


def _why_push(pair: Duel, lead: int, left: int) -> charts.Answer:
    out = pair.on_average(OUT, lead, left).wrong
    race, late = (pair.on_average(plan, lead, left) for plan in (RACE, LATE))
    return charts.Answer(
        assumed=f"Staying out wins the round {out:.1%} of the time. Racing wins {race.right:.1%} "
        f"if you are right and {race.wrong:.1%} if wrong, and a late push {late.right:.1%} and "
        f"{late.wrong:.1%}. The figure is the least chance of being right at which a push "
        f"matches staying out. {_assumed(pair)}"
    )


def _why_plan(pair: Duel, worth: Worth, chance: int) -> charts.Answer:
    return charts.Answer(
        f"The card gives a {chance}% chance of being right.",
        f"This plan wins the round {worth.right:.1%} of the time if right and {worth.wrong:.1%} if "
        f"wrong: {chance}% × {worth.right:.1%} + {100 - chance}% × {worth.wrong:.1%} = "
        f"{worth.at(chance / 100):.1%}. {_assumed(pair)}",
    )


def when_pushing_pays(story: Story) -> Chart:
    """The break-even chance by lead and questions left, beside the one for points."""
    pair, seat, lead_now, left_now = _duel(story)
    wrong, right = POINTS[pair.choice.rule][0]
    even, who = -wrong / (right - wrong), seat_name(seat)
    lefts = sorted({left_now, *(n for n in LEFTS if n <= pair.options.questions)}, reverse=True)
    leads = sorted({lead_now, *LEADS}, reverse=True)
    chart = Chart(
        f"When pushing pays for {who}",
        f"Push above this chance of being right (%). To win the round, guess more where it is "
        f"blue and less where it is red; at a dash it is decided. {_basis(pair)}",
        charts.categories("To win, by questions left", [*map(str, lefts), "points"]),
        charts.categories(f"{who}'s lead", [f"{n:+}" if n else "0" for n in leads], down=True),
    )
    for_points = (
        f"The fastest push scores {right:+} if right and {wrong:+} if wrong, so it breaks even "
        f"at {-wrong} in {right - wrong}."
    )
    for y, lead in enumerate(leads):
        for x, left in enumerate(lefts):
            chance, where = pair.break_even(lead, left), f"Lead {lead:+}, {left} left"
            if chance is None:
                chart.heat(x, y, 0, f"{where}: the round is decided", text="–")
                continue
            tip = f"{where}: pushing " + (
                f"pays above {chance:.1%}" if chance < 1 else "never pays"
            )
            shade = 0.06 + 1.3 * min(0.5, abs(chance - even))
            colour = HEAT if chance < even else WARN
            target = charts.answered(chart, tip, partial(_why_push, pair, lead, left))
            chart.cells.append(Cell(x, y, colour=colour, alpha=shade, tip=tip, target=target))
            chart.labels.append(Label(x, y, f"{100 * chance:.0f}" if chance < 1 else "no", size=12))
        tip = f"For points, pushing pays above {even:.0%} at any score"
        target = charts.answered(chart, tip, partial(charts.Answer, for_points))
        chart.cells.append(Cell(len(lefts), y, colour=FAINT, alpha=0.2, tip=tip, target=target))
        chart.labels.append(Label(len(lefts), y, f"{100 * even:.0f}", size=12, bold=True))
    if not story.view.state.opened:
        x, y = lefts.index(left_now), leads.index(lead_now)
        for side in (-0.5, 0.5):  # an outline of cells, since a line would bring the grid with it
            chart.cells.append(Cell(x + 0.94 * side, y, len(lefts) / 150, 1.1, INK, tip="Now"))
            chart.cells.append(Cell(x, y + side, 0.94, 0.11, INK, tip="Now"))
    return chart


def this_question(story: Story) -> Chart:
    """Each plan's chance of winning the round, against the chance of being right."""
    pair, seat, lead, left = _duel(story)
    s, hand = story.view.state, story.view.zones[f"hand {seat}"]
    if s.opened or not hand:
        return Chart.message("Between questions", "The plans are compared while a song plays.")
    chance, time = (NUMBERS.get(card.face or "") for card in hand)
    worths = {
        plan: pair.worth(plan, lead, left, s.difficulty, time)
        if time
        else pair.on_average(plan, lead, left)
        for plan in PLANS
    }
    sides = [side for worth in worths.values() for side in worth]
    axis = charts.whole_numbers("Chance of winning the round", 100 * min(sides), 100 * max(sides))
    cards = f"at {time} s" if time else "over all reaction times"
    chart = Chart(
        f"{seat_name(seat)}'s plans on this question",
        f"The highest line is {seat_name(seat)}'s best plan, {cards}, with a lead of {lead:+} "
        f"and {left} left. {_basis(pair)}",
        charts.percent("Chance of being right")._replace(high=1.16),
        axis._replace(ticks={n: f"{n}%" for n in axis.ticks or () if n <= 100}),
    )
    for plan, worth in worths.items():
        colour, dash = LOOKS[plan]
        chart.lines.append(Line([0, 1], [100 * side for side in worth], colour, 3, dash=dash))
        if chance:
            wins = 100 * worth.at(chance / 100)
            tip = f"{plan}: wins {wins:.1f}%"
            target = charts.answered(chart, tip, partial(_why_plan, pair, worth, chance))
            chart.dots.append(Dot(chance / 100, wins, colour, 11, tip=tip, target=target))
    chart.name_lines([(1, 100 * w.right, plan, LOOKS[plan][0]) for plan, w in worths.items()])
    if chance:
        chart.lines.append(Line([chance / 100] * 2, [chart.y.low, chart.y.high], INK, 1, 0.5))
    return chart


CHARTS = {"When pushing pays": when_pushing_pays, "This question": this_question}
