"""Intro Quiz's studio: the screen, the scoreboard, and a desk with a buzzer for each player."""

from math import sin

from explorer import Scene, View
from explorer.drawing import BACK, CHALK, FELT, GLOW, INK, LINE, MAT, MUTED, PAPER, SEATS, Area
from explorer.games.intro_quiz.bots import options_of
from explorer.games.intro_quiz.knowing import PLANS
from explorer.games.intro_quiz.rules import Studio
from explorer.games.intro_quiz.scoring import ranking

NIGHT, RIGHT, WRONG = "#0f1d20", "#6fe0b0", "#ff9d7a"
SCREEN, SCOREBOARD, DESKS = (8, 8, 362, 156), (378, 8, 214, 156), (8, 172, 584, 200)
BARS = 41


def _screen(scene: Scene, view: View[Studio]) -> None:
    s, options = view.state, options_of(view)
    x, y, width, _ = SCREEN
    middle, extra = x + width / 2, s.question - options.questions
    scene.box(SCREEN, NIGHT, LINE, 8)
    number = f"Extension {extra}" if extra > 0 else f"Question {s.question} of {options.questions}"
    scene.text(x + 12, y + 18, number, 17, GLOW, anchor="start", bold=True)
    place = f"Round {s.round} of {options.rounds} · {s.difficulty}"
    scene.text(x + width - 12, y + 18, place, 13, MUTED, anchor="end")
    if s.shown:
        scene.text(middle, y + 58, s.shown, 25, CHALK, bold=True, fit=width - 24)
        scene.text(middle, y + 85, f"♪ {s.song}", 15, MUTED, fit=width - 24)
    else:
        for i in range(BARS):
            tall = 6 + 46 * abs(sin(i * 0.9 + s.played) * sin((i + 1) * 3.14 / (BARS + 1)))
            scene.box((x + 18 + 8 * i, y + 68 - tall / 2, 5, tall), "#6cc5f0", None, 2.5)
    music = s.count_from if s.opened else options.listen
    spans = (
        (music, "#6cc5f0", "music"),
        (options.push_wait, GLOW, "push"),
        (options.answer_wait, MUTED, "answer"),
    )
    total = sum(seconds for seconds, _, _ in spans)
    scene.track((x + 12, y + 105, width - 24, 7), [(n / total, colour) for n, colour, _ in spans])
    for (n, colour, name), at, anchor in zip(
        spans, (x + 12, middle, x + width - 12), ("start", "middle", "end"), strict=True
    ):
        scene.text(at, y + 123, f"{name} {n} s", 12, colour, anchor=anchor)
    scene.text(middle, y + 143, s.choice, 12, MUTED, fit=width - 12)


def _scoreboard(scene: Scene, view: View[Studio]) -> None:
    s, (x, y, width, height) = view.state, SCOREBOARD
    scene.box(SCOREBOARD, NIGHT, LINE, 8)
    columns = {"points": x + 62, "fastest": x + 108, "right": x + 148, "rounds": x + 188}
    for name, at in columns.items():
        scene.text(at, y + 14, name, 11, MUTED)
    step = min(34, (height - 28) / len(s.tallies))
    for place, seat in enumerate(ranking(s.tallies)):
        top = y + 25 + step * place
        if not place % 2:
            scene.box((x + 4, top, width - 8, step), FELT, None, 4)
        scene.token(x + 22, top + step / 2, seat, min(11, step / 2 - 1))
        numbers = (*s.tallies[seat], s.wins[seat])
        for i, (at, number) in enumerate(zip(columns.values(), numbers, strict=True)):
            size = min(15 if i else 22, step - 2)
            scene.text(at, top + step / 2, number, size, CHALK if i else GLOW, bold=not i)


def _buzzer(scene: Scene, x: float, y: float, radius: float, seat: int, lit: bool) -> None:
    if lit:
        scene.shape("circle", cx=x, cy=y, r=radius + 9, fill=GLOW, opacity=0.3)
    scene.shape("circle", cx=x, cy=y, r=radius + 4, fill=NIGHT, stroke=GLOW if lit else LINE)
    colour = SEATS[seat].colour
    scene.shape("circle", cx=x, cy=y, r=radius, fill=colour, opacity=1 if lit else 0.5)
    gleam = {"cx": x - radius * 0.25, "cy": y - radius * 0.55, "rx": radius * 0.4}
    scene.shape("ellipse", **gleam, ry=radius * 0.2, fill="#ffffff", opacity=0.35)


def _desk(scene: Scene, view: View[Studio], seat: int, area: Area) -> None:
    s, (x, y, width, _) = view.state, area
    middle, radius = x + width / 2, min(27, width / 2 - 11)
    note = "chose" if seat in s.chosen and width > 110 else ""
    scene.plate(area, seat, note, active=seat == view.actor)
    order = [push.seat for push in s.pushes]
    deciding = seat == view.actor and not s.opened and bool(view.legal())
    with scene.group(move="seal race" if deciding else None, tip="Race" if deciding else None):
        _buzzer(scene, middle, y + 61, radius, seat, seat in order)
        if seat in order:
            word = "later" if order.index(seat) else "first"
            scene.text(middle, y + 62, word, 15, SEATS[seat].ink, bold=True, fit=radius * 1.8)
    room = min(width - 8, 128)
    places = scene.grid((middle - room / 2, y + 121, room, 42), 2, gap=4)
    for card, (left, top, wide, tall) in zip(view.zones[f"hand {seat}"], places, strict=False):
        scene.card((left, top, wide, tall), card.face and card.face.replace(" ", ""), card.back)
    sealed, tray = view.zones[f"sealed {seat}"], (x + 4, y + 169, width - 8, 26)
    if seat in order:
        push = s.pushes[order.index(seat)]
        words, colour = ("✓", RIGHT) if push.right else ("✗", WRONG)
        scene.text(middle, y + 107, f"{words} {push.points:+}", 18, colour, bold=True)
    elif s.shown and sealed[0].face != "out":
        scene.text(middle, y + 107, "too slow", 14, MUTED, fit=width - 8)
    if deciding:
        for plan, place in zip(PLANS, scene.grid(tray, 3, gap=3), strict=True):
            with scene.group(move=f"seal {plan}"):
                scene.box(place, PAPER, None, 4)
                scene.text(place[0] + place[2] / 2, y + 182, plan, 14, INK, fit=place[2] - 2)
    elif sealed:
        face = sealed[0].face
        scene.box(tray, FELT if face else BACK, LINE if face else PAPER, 4)
        scene.text(middle, y + 182, face or "sealed", 14, bold=True, fit=width - 14)
    else:
        scene.box(tray, MAT, LINE, 4)
    if sealed and not s.opened:
        scene.watch(f"plan {seat}", tray, s.played)


def draw(view: View[Studio]) -> Scene:
    scene = Scene(title="Intro Quiz")
    _screen(scene, view)
    _scoreboard(scene, view)
    for seat, area in enumerate(scene.grid(DESKS, view.game.players)):
        _desk(scene, view, seat, area)
    return scene
