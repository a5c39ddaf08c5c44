"""What each seat believed, against what was really there."""

from explorer.charts.beliefs import seat_curves
from explorer.charts.chart import Chart, percent, whole_numbers
from explorer.coach.hindsight import Guess
from explorer.engine import seat_name


def hindsight_chart(guesses: list[Guess]) -> Chart:
    if not guesses:
        return Chart.message("Nothing was hidden", "No seat had anything to guess.")
    chart = Chart(
        "How close each seat was to the truth",
        "The mean chance that each seat gave, from the rules alone, to the cards that were really "
        "there. Click to go to a step.",
        whole_numbers("Step", 0, guesses[-1].step, 0.18),
        percent("Chance given to the truth"),
    )
    curves: dict[int, list[tuple[float, float, str, str]]] = {}
    for step in dict.fromkeys(guess.step for guess in guesses):
        now = [guess for guess in guesses if guess.step == step]
        for seat in range(len(now[0].chances)):
            mean = sum(float(guess.chances[seat]) for guess in now) / len(now)
            tip = f"Step {step}: {seat_name(seat)} gave the truth {mean:.0%} on average"
            curves.setdefault(seat, []).append((step, mean, tip, f"step {step}"))
    seat_curves(chart, curves, size=5)
    return chart
