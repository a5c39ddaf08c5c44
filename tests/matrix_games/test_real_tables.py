"""Tables with odd names, costs under other names, match-up charts and Gambit's files."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.api.payoffs import payoffs, solve

pytestmark = pytest.mark.filterwarnings("ignore:.*(Passed over|read as names)")

# In a skew table [[0, -a, b], [a, 0, -c], [-b, c, 0]] the best mix is c : b : a.
SKEW = ["0,-1,2", "1,0,-1", "-2,1,0"]
CHART = ",Ash,Birch,Cedar\nAsh,5,6,3\nBirch,4,5,7\nCedar,7,3,5"
CHART_MIX = {"Ash": 0.4, "Birch": 0.4, "Cedar": 0.2}
UNITS = "Unit,Cost,Foot,Bow,Horse\nFoot,100,100,60,180\nBow,120,150,100,50\nHorse,200,70,210,100"
LEADS = [210 / 200 - 50 / 120, 180 / 100 - 70 / 200, 150 / 120 - 60 / 100]
UNITS_MIX = dict(zip(("Foot", "Bow", "Horse"), np.array(LEADS) / sum(LEADS), strict=True))


def skew(header, names):
    return "\n".join([header, *(f"{n},{row}" for n, row in zip(names.split(), SKEW, strict=True))])


def with_column(text, *cells):
    return "\n".join(f"{a},{b}" for a, b in zip(text.splitlines(), cells, strict=True))


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",Kind,Mean,Average", "Kind Mean Average"),
        (",Sum,Total,Notes", "Sum Total Notes"),
        (",Left,Middle,Right", "Kind Mean Fair"),
        (",Gold,Silver,Copper", "Dig Pan Buy"),
        (",Low price,High price,Leave", "Enter Wait Buy"),
        (",Yes,No,Maybe", "Ask Tell Wait"),
        ("Bid,1,2,3", "Low Mid High"),
        ("Bid,Low,Mid,High", "1 2 3"),
        ("Bid,10,20,50", "5 15 25"),
        (",1,2,3", "0 1 2"),
    ],
)
def test_an_option_may_have_any_name(header, names):
    table = payoffs(skew(header, names))
    assert list(table.to_frame().columns) == header.split(",")[1:]
    assert table.mix == approx(dict(zip(names.split(), (0.25, 0.5, 0.25), strict=True)))


def test_numbered_rows_may_outnumber_the_columns():
    mix = payoffs(skew("Bid,1,2,3", "1 2 3") + "\n4,-3,-2,-1").mix
    assert mix == approx({"1": 0.25, "2": 0.5, "3": 0.25, "4": 0})


@pytest.mark.parametrize("name", ["Cost per unit", "Points", "Mana", "Gold", "Build cost", "Preis"])
def test_costs_under_another_name(name):
    table = payoffs(UNITS.replace("Cost", name))
    assert table.mix == approx(UNITS_MIX) and f"The column '{name}' holds the costs." in table.notes


@pytest.mark.parametrize("head", ["v {}", "vs. {}", "Damage vs {}", "versus {} (%)", "対{}"])
def test_a_header_may_say_against(head):
    header = ",".join(["Unit,Cost", *map(head.format, UNITS_MIX)])
    assert payoffs(UNITS.replace("Unit,Cost,Foot,Bow,Horse", header)).mix == approx(UNITS_MIX)


def test_the_user_says_which_column_is_the_cost():
    text = UNITS.replace("Cost", "Elixir")
    with pytest.raises(ValueError, match=r"'Elixir' is ambiguous.*cost_column"):
        payoffs(text)
    assert payoffs(text, cost_column="elixir").mix == approx(UNITS_MIX)
    assert payoffs(UNITS, cost_column=False).to_frame().shape == (3, 4)
    with pytest.raises(ValueError, match=r"Unknown cost_column 'Wood'.*Elixir"):
        payoffs(text, cost_column="Wood")
    with pytest.warns(UserWarning, match="'Mana' has no row"):
        payoffs(UNITS.replace("Cost", "Mana").replace("\nBow", "\nBows"))
    with pytest.warns(UserWarning, match="'Dragon' has no row, and is read as an opponent"):
        assert payoffs(with_column(CHART, "Dragon", 1, 2, 2)).to_frame().shape == (3, 4)


@pytest.mark.parametrize(
    "text",
    [
        *(CHART.replace("5", mark) for mark in ("", "-", "—", "X", "n/a")),
        ",Ash,Birch,Cedar\nAsh,5-5,6-4,3-7\nBirch,4-6,5-5,7-3\nCedar,7-3,3-7,5-5",
        ",Ash,Birch,Cedar\nAsh,,6:4,3:7\nBirch,4:6,,7:3\nCedar,7:3,3:7,",
        ",Ash,Birch,Cedar\nAsh,0-0,3–2,6–14\nBirch,2–3,0-0,7–3\nCedar,14–6,3–7,0-0",
        ",Ash,Birch,Cedar\nAsh,,60%,30%\nBirch,40%,,70%\nCedar,70%,30%,",
        "Rank,Fighter,Ash,Birch,Cedar\n1,Birch,4,5,7\n2,Cedar,7,3,5\n3,Ash,5,6,3",
        "No.,Tier,Fighter,Ash,Birch,Cedar\n1,S,Birch,4,,7\n2,A,Cedar,7,3,\n3,A,Ash,,6,3",
        CHART.partition("\n")[2],
        CHART.partition("\n")[2].replace("5", ""),
        CHART.replace("\nAsh,", "\n").replace("\nBirch,", "\n").replace("\nCedar,", "\n")[1:],
        with_column(CHART, "Points", 14, 16, 15),
        with_column(CHART, "Average", 4.7, 5.3, 5) + "\nAverage,5.3,4.7,5,5",
        "Cedar,Birch,Ash,\n3,6,,Ash\n7,,4,Birch\n,3,7,Cedar",
        CHART + "\n,Ash,Birch,Cedar",
    ],
)
def test_a_match_up_chart(text):
    table = payoffs(text)
    assert table.mix == approx(CHART_MIX) and table.best_response("Birch").options == ("Ash",)
    assert table.change(model="plain").mix == approx(CHART_MIX)


def test_what_is_passed_over_is_listed():
    text = "Season 2\n" + with_column(CHART, "Total", 14, 16, 15) + "\nSource: our league"
    with pytest.warns(UserWarning) as caught:
        solve(text)
    assert str(caught[0].message).endswith(
        "line 1, 'Season 2'; line 6, 'Source: our league'; the column 'Total'."
    )


def test_a_chart_of_140_fighters():
    edge = np.triu(np.random.default_rng(0).integers(-2, 3, (140, 140)), 1)
    names = [f"F{n}" for n in range(140)]
    best = solve(pd.DataFrame(5 + edge - edge.T, names, names).to_csv())
    assert best.value == approx(5) and (np.array(best.row) @ (edge - edge.T)).min() > -1e-9


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\tL\tR\nL\t1,1\t0,0\nR\t0,0\t1,1", "a payoff for each side"),
        (",H,C\nH,100/100,20/150\nC,150/20,50/50", "a payoff for each side"),
        (",F,L,W\nF,1,4,50%\nL,25%,1,2\nW,2,50%,1", "beside percentages"),
        (",a,b,c\na,,9,2\nb,9,,1\nc,4,1,", "column a is empty.*no common total"),
        (CHART.replace("6", "2026-06-04"), "made a date of it"),
        (skew("Stake,10,20,50", "Low Mid High"), "first row is ambiguous"),
        (with_column(UNITS, "Price", 1, 2, 3), "could be the column 'Cost' or the column 'Price'"),
        ('EFG 2 R "x" { "a" "b" }\n""\n', r"game tree \(.efg\)"),
        ('NFG 1 R "x" { "a" "b" "c" } { 1 1 1 }\n1 2 3', "3 players"),
        ('NFG 1 R "x" { "a" "b" } { 2 2 }\n1 2 3', "3 payoffs where it needs 8"),
        ('NFG 1 R "x" { "a" "b" } { 2 2000000000 }\n1', "limit is 200"),
        ('NFG 1 R "x" { "a" "b" }\n{ { "l"', "cut short"),
    ],
)
def test_what_is_ambiguous_or_damaged_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        payoffs(text)


def test_decimal_commas_alone_are_still_numbers():
    assert payoffs(";a;b\na;0,5;0,6\nb;0,4;0,5").value == 0.5


@pytest.mark.parametrize(
    "body",
    [
        "{ 2 3 }\n\n1 2 3 4 5 6 0 0 7/2 8 1 2",
        '{ { "1" "2" }\n{ "1" "2" "3" }\n}\n"a { remark"\n'
        '{ { "" 1, 2 } { "" 3, 4 } { "x" 5, 6 } { "" 3.5, 8 } }\n1 2 3 0 4 1',
    ],
)
def test_gambits_two_forms_list_the_first_players_strategies_fastest(body):
    lines = repr(payoffs(f'NFG 1 R "A \\"game\\"" {{ "North" "South" }} {body}')).splitlines()
    assert [" ".join(line.split()) for line in lines[2:]] == [
        "1 1, 2 5, 6 3.5, 8",
        "2 3, 4 0, 0 1, 2",
    ]


def test_duplicates_share_their_weight_equally():
    twins = [[0, 0, -1, 1], [0, 0, -1, 1], [1, 1, 0, -1], [-1, -1, 1, 0]]
    best = solve(twins)
    assert best.row == best.column == approx((1 / 6, 1 / 6, 1 / 3, 1 / 3))
    assert best.row_range[0] == approx((0, 1 / 3))
    dilemma = payoffs([[(3, 3), (0, 5)], [(5, 0), (1, 1)], [(5, 0), (1, 1)]])
    assert dilemma.mix == {"A": 0, "B": 0.5, "C": 0.5}
    assert dilemma.share_ranges()["C"] == (0, 1) and not dilemma.unique
