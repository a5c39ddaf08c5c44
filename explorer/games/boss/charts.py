"""The Boss's own charts of the odds."""

from collections import Counter
from fractions import Fraction
from functools import partial
from math import perm
from typing import cast

from explorer import REFEREE, charts, counted, listed, seat_name
from explorer.charts import FAINT, HEAT, INK, WARN, Axis, Cell, Chart, Dot, Label, Line, Story
from explorer.games.boss.inference import expected_money, game_length, tells
from explorer.games.boss.options import PENALTIES
from explorer.games.boss.pieces import money_of, reward_of
from explorer.games.boss.rules import Boss

REWARD_COLOURS = ("#3f8fd2", "#1a9e8a", "#8f7ad6", "#c48a00", "#d5490f", "#b9629b")
MARKERS = ("circle", "square", "triangle", "diamond", "inverted_triangle", "hex")


def _game(story: Story) -> Boss:
    return cast("Boss", story.view.game)


def _undealt(story: Story) -> Chart | None:
    if all(story.view.zones[city] for city in _game(story).cities):
        return None
    return Chart.message("No odds yet", "The hidden rewards are still being dealt.")


def _step_axis(steps: range, margin: float) -> Axis:
    return charts.whole_numbers("Step", steps[0], max(steps[-1], steps[0] + 4), margin)


def rewards(story: Story) -> Chart:
    """Cities against rewards, with each city's expected money."""
    view, cities = story.view, _game(story).cities
    belief, who = story.belief(), seat_name(view.seat)
    kinds = {reward_of(card.face) for cards in cities.values() for card in cards}
    columns = [*sorted(kinds - set(PENALTIES), key=int), *(p for p in PENALTIES if p in kinds)]
    chart = Chart(
        f"The hidden rewards, as {who} knows them",
        f"Each row is {charts.whose(view.seat)} odds for a city's hidden reward, and the money to "
        "expect. "
        f"{charts.basis(belief, list(cities))}",
        charts.categories("Hidden reward", [*columns, "expected"], slant=True)._replace(
            high=len(columns) + 0.8
        ),
        charts.categories("City", list(cities), down=True),
        click_hint=charts.ASK,
    )
    for y, (city, cards) in enumerate(cities.items()):
        for face in dict.fromkeys(card.face for card in cards):
            kind, tip = reward_of(face), f"{face}: {charts.odds_tip(belief, city, face)}"
            colour, chance = WARN if kind in PENALTIES else HEAT, belief.odds(city)[face]
            target = charts.why(city, face)
            chart.heat(columns.index(kind), y, chance, tip, colour=colour, target=target, size=12)
        money = expected_money(belief, city)
        tip = f"{city} pays {money if belief.exact else round(money, 2)} on average"
        paid = {face: p for face, p in belief.odds(city).items() if money_of(face)}
        terms = " + ".join(f"{charts.chance_text(p)} × ${money_of(f)}" for f, p in paid.items())
        note = f"Each reward counts by its chance, and a penalty as 0: {terms or '$0'}"
        target = charts.why(city, note=f"{note} = ${float(money):.2f}.")
        chart.cells.append(Cell(len(columns), y, alpha=0, tip=tip, target=target))
        chart.labels.append(
            Label(len(columns) + 0.15, y, f"${float(money):.1f}", INK, 12, bold=True)
        )
    return _undealt(story) or chart


def one_city(story: Story) -> Chart:
    """How one city's odds moved in this round, and which card moved them."""
    cities, steps = _game(story).cities, story.this_round()
    city = story.focus if story.focus in cities else max(cities, key=lambda c: len(cities[c]))
    steps = range(next((i for i in steps if story.views[i].zones[city]), steps[-1]), steps.stop)
    assumed = story.belief() if story.assuming and not _undealt(story) else None
    reading = (
        f"The odds for {city} in this round, from the rules alone, and the "
        "cards that moved them. Click a city on the table to follow it."
    )
    if assumed:
        reading = f"Lines: from the rules alone. Large marks: {charts.basis(assumed, [city])}"
    chart = Chart(
        f"{city}'s odds, step by step",
        reading,
        _step_axis(steps, 0.45 if assumed else 0.25),
        charts.percent(f"Chance in {city}"),
    )
    chart.y = chart.y._replace(high=1.2)
    beliefs = {step: story.views[step].belief() for step in steps}
    moved = [s for s in steps[1:] if beliefs[s].odds(city) != beliefs[s - 1].odds(city)]
    for i, step in enumerate(moved):
        played = story.views[step].zones[f"{city} played"]
        shown = played[-1].face if played != story.views[step - 1].zones[f"{city} played"] else None
        label = f"{reward_of(shown)} played" if shown else "new clue"
        chart.lines.append(Line([step, step], [0, 1.05], FAINT, 1, 0.7, "dotted"))
        chart.labels.append(Label(step, 1.08 + 0.07 * (i % 2), label, INK, 11))
    faces, ends = list(dict.fromkeys(card.face for card in cities[city])), []
    for i, face in enumerate(faces):
        colour, marker = REWARD_COLOURS[i % 6], MARKERS[i % 6]
        lift = (i - (len(faces) - 1) / 2) * 0.009  # equal odds stay visible
        points = [(s, float(beliefs[s].odds(city)[face]) + lift) for s in (steps[0], *moved)]
        xs = [*(x for x, _ in points for _ in "ab"), steps[-1]][1:]
        chart.lines.append(Line(xs, [y for _, y in points for _ in "ab"], colour))
        for step, y in points:
            why = story.happened(step) if step in moved else "After the deal."
            tip = f"{face}: {charts.odds_tip(beliefs[step], city, face)}. {why}"
            chart.dots.append(
                Dot(step, y, colour, 8, marker, tip=tip, target=charts.why(city, face))
            )
        now = charts.chance_text(beliefs[steps[-1]].odds(city)[face])
        x, y = float(steps[-1]), points[-1][1]
        if assumed and y > lift:
            chance, start = assumed.odds(city)[face], (x, y)
            x, y, now = x + 0.05 * (chart.x.high - chart.x.low), float(chance), f"{now} → "
            now += charts.chance_text(chance)
            chart.lines.append(Line([start[0], x], [start[1], y], colour, 1.5, 1, "dotted"))
            tip = f"{face}: {charts.odds_tip(assumed, city, face)}"
            chart.dots.append(Dot(x, y, colour, 13, marker, tip=tip, target=charts.why(city, face)))
        elif assumed:
            x += 0.05 * (chart.x.high - chart.x.low)
        ends.append((x, y, f"{reward_of(face)}: {now}", colour))
    chart.name_lines(ends)
    return _undealt(story) or chart


def uncertainty(story: Story) -> Chart:
    """Each seat's bits of uncertainty about the rewards. It tells of their hands."""
    if story.seat is not REFEREE:
        return Chart.message(
            "For the referee only",
            "What the others know would give away their hands. Set Seen by to Referee to see it.",
        )
    cities, curves = _game(story).cities, dict[int, list[tuple[float, float, str, str]]]()
    steps = story.this_round()
    # Only a card changes what anyone knows.
    zones = [
        [story.views[i].zones[f"hand {s}"] for s in range(story.view.game.players)] for i in steps
    ]
    shown = [i for n, i in enumerate(steps) if n in (0, len(steps) - 1) or zones[n] != zones[n - 1]]
    for seat in range(story.view.game.players):
        views = story.of(seat).views
        for step in (i for i in shown if all(views[i].zones[city] for city in cities)):
            belief = views[step].belief()
            bits = sum(belief.bits(city) for city in cities)
            tip = f"Step {step}: {seat_name(seat)} lacks {bits:.2f} bits"
            curves.setdefault(seat, []).append((step, bits, tip, f"step {step}"))
    most = max((bits for points in curves.values() for _, bits, *_ in points), default=1)
    chart = Chart(
        "Who knows most",
        "How much each seat has yet to learn about the hidden rewards, from the rules alone. One "
        "bit is one even yes or no; at 0 it knows them all.",
        _step_axis(steps, 0.2),
        charts.whole_numbers("Uncertainty (bits)", 0, -(-most // 1)),
    )
    charts.seat_curves(chart, curves)
    return _undealt(story) or chart


def last_round(story: Story) -> Chart:
    """How long the game will last."""
    if undealt := _undealt(story):
        return undealt
    lengths, now = game_length(story.view), story.view.state.round
    rounds = range(1, _game(story).options.police_drawn + 1)
    chart = Chart(
        "When the game will end",
        f"The chance that this round is the last: {charts.chance_text(lengths.get(now) or 0)}. "
        "The bars give each round's chance, from the rules and the police cards shown.",
        charts.categories("Last round", [f"{n} (now)" if n == now else str(n) for n in rounds]),
        charts.percent("Chance"),
    )
    chart.click_hint = charts.ASK
    for x, n in enumerate(rounds):
        chance = lengths.get(n, 0)
        tip, height = f"The game ends with round {n}: {chance} = {float(chance):.1%}", float(chance)
        colour = WARN if n == now else HEAT
        target = charts.answered(chart, tip, partial(_ending, story, n, chance))
        chart.cells.append(Cell(x, height / 2, 0.7, height, colour, 0.85, tip, target))
        text = charts.chance_text(chance)
        chart.labels.append(Label(x, height, text, INK, 14, bold=n == now, dy=-9))
    return chart


def _ending(story: Story, last: int, chance: Fraction | float) -> charts.Answer:
    """The count behind one round's chance of being the last, and the cards that moved it."""
    options, shown = _game(story).options, story.view.state.police
    words = [
        f"The game ends with the round in which {options.badges} badges of one colour show.",
        f"So far: {', '.join(shown)}." if shown else "None shows yet.",
    ]
    if story.seat is REFEREE:
        words.append("The referee sees the order of the police deck.")
    elif (draws := last - len(shown)) > 0:
        unseen = Counter(options.police) - Counter(shown)
        orders, kinds = perm(unseen.total(), draws), (f"{n} {f}" for f, n in unseen.items())
        ways = counted(orders, "equally likely way")
        words.append(
            f"The unseen police cards are {listed(kinds)}. Of the {ways} "
            f"to turn {draws} of them, {round(chance * orders):,} would end it with round {last}."
        )
    turned: dict[int, int] = {}  # the first step with each number of cards shown
    for step, view in enumerate(story.views):
        if view.zones["police deck"] or view.state.police:
            turned.setdefault(len(view.state.police), step)
    chances = {step: game_length(story.views[step]).get(last, 0) for step in turned.values()}

    def happened(step: int) -> str:
        faces = story.views[step].state.police
        return f"Police card {len(faces)} is {faces[-1]}." if faces else "The police deck is drawn."

    return charts.Answer(" ".join(words), shifts=charts.shifts(chances, happened))


def giveaways(story: Story) -> Chart:
    """What each card in hand would tell the others."""
    view = story.view
    seat = view.featured_seat
    found = {} if seat is None or _undealt(story) else tells(view, seat)
    if not found:
        return Chart.message("No hand to weigh", "Choose a seat that holds cards under Seen by.")
    top = max(1.0, *(tell.bits for tell in found.values()))
    chart = Chart(
        "What each card would give away",
        "For someone who has seen only the table: the bits that the card tells about its city, "
        "and the change in its expected money and chance of a penalty. From the rules alone.",
        Axis(
            "Bits given away", 0, top * 2.5, {0: "0", top / 2: f"{top / 2:.1f}", top: f"{top:.1f}"}
        ),
        charts.categories("Card in hand", list(found), down=True),
    )
    chart.y = chart.y._replace(high=-1)
    chart.labels += [
        Label(top * x, -0.7, t, FAINT, 12) for x, t in ((1.62, "money"), (2.2, "penalty"))
    ]
    for y, (face, (bits, money, penalty)) in enumerate(found.items()):
        tip = f"{face}: {bits:.3f} bits. Expected money moves by {money}, a penalty by {penalty}."
        chart.bar(y, bits, HEAT, tip, f"{bits:.2f}")
        chart.labels += [
            Label(top * 1.62, y, f"{float(money):+.2f}"),
            Label(top * 2.2, y, f"{float(penalty):+.0%}"),
        ]
    return chart


CHARTS = {
    "Hidden rewards": rewards,
    "One city, step by step": one_city,
    "What my cards give away": giveaways,
    "Is this the last round?": last_round,
    "Who knows most": uncertainty,
}
