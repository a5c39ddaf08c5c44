"""What a prototype holds. tests/browser/test_card_lists.py measures its pages."""

import pytest
from click.testing import CliRunner

import explorer
from explorer import State
from explorer.cli import main
from explorer.examples.liars_dice import LiarsDice
from explorer.formats.prototypes import Face, dice_needed
from explorer.system import pdf
from tests.cards.market import edit
from tests.design.shops import Stall


def copies(prototype):
    return {card.face.name: card.copies for card in prototype.printed}


def test_it_prints_the_copies_that_the_game_needs_with_the_values_it_has(market):
    edit(market, 'add("sold"', 'add("sold", self.cards.where(name="Penny").deck(4)')
    made = explorer.print_and_play(explorer.load(market, cards={"Crown": {"cost": 1}}))
    assert copies(made) == {"Penny": 3 + 4, "Hut": 2, "St. Ives-by-Sea": 1, "Crown": 2}
    assert (made.cards, made.sheets) == (12, 2)
    assert made.printed[-1].face == Face(
        "Crown", ("Cost", "1"), "", (("Victory points", "5"),), (("", "+3 coins"),)
    )
    assert "too weak?" not in made.html  # the designer's notes
    assert "A card must be paid for." in made.html and "Parts sheet" in made.html


def test_counts_and_columns_can_be_chosen(market):
    one_each = explorer.print_and_play(market, count=1)
    assert set(copies(one_each).values()) == {1} and "8 cards:" in one_each.html  # as needed
    made = explorer.print_and_play(market, count="Victory points", columns="notes", rulebook=False)
    assert copies(made) == {"Hut": 1, "St. Ives-by-Sea": 2, "Crown": 5}
    assert made.printed[0].face == Face("Hut", texts=(("Notes", "too weak?"),))
    assert "Parts sheet" not in made.html


def test_a_pack_with_special_cards_still_prints_its_suits():
    class Jokers(Stall):
        def setup(self):
            s = super().setup()
            s.table.add("pack", [*map(explorer.Card, ["2D", "3D", "TS", "KH", "Comet"])])
            return s

    assert copies(explorer.print_and_play(Jokers)).keys() >= {"2♦", "10♠", "Comet"}


def test_games_without_a_card_list_print_their_cards_and_name_their_dice():
    assert copies(explorer.print_and_play("spades")).keys() >= {"10♥", "A♠", "2♣"}
    assert explorer.print_and_play("spades", backs=False).html.count('class="card"') == 52
    assert dice_needed(explorer.load("pig")) == ["A die with 6 sides"]

    class Pair(Stall):
        def setup(self):
            s = State(scores=[0, 0], coins=[2, 2], owned=[[], []])
            for sides in (6, 6, 8):
                s.roll(self.earn, 0, sides=sides)
            s.then(self.count)
            return s

    assert dice_needed(Pair()) == ["2 dice with 6 sides", "A die with 8 sides"]
    assert explorer.print_and_play(LiarsDice).cards == 0
    assert "dice with 6 sides" in dice_needed(LiarsDice())[0]


@pytest.mark.parametrize("name", list(explorer.catalogue()))
def test_every_game_prints_with_all_its_rules(name):
    made = explorer.print_and_play(name)
    assert made.html.count("<dt>") >= len(made.game.rules) - 1  # the turn limit is the engine's


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"paper": "B5"}, "Choose from: A4, Letter"),
        ({"backs": "sideways"}, "Choose from: long edge"),
        ({"count": 2000}, "8,000 cards, and at most 5,000"),
        ({"columns": ["price"]}, "Unknown column 'price'"),
        ({"path": "cards.csv"}, "must end in .html or .pdf"),
        ({"path": "cards.pdf"}, "needs Chrome, Edge or Chromium"),
    ],
)
def test_a_bad_choice_is_refused(market, choices, message, monkeypatch):
    monkeypatch.setattr(pdf.shutil, "which", lambda name: None)
    with pytest.raises(ValueError, match=message):
        explorer.print_and_play(market, **choices)


def test_the_command_writes_a_page_in_which_a_users_text_stays_text(market, monkeypatch):
    monkeypatch.chdir(market.parent)
    words = ["print", "market.py", "--paper", "letter", "--set", "cards.Hut.text=<i>小屋</i>"]
    said = CliRunner().invoke(main, words).output
    assert said.startswith("Wrote market-print.html: 8 cards on 1 sheet of Letter, with backs")
    page = market.with_name("market-print.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;小屋" in page and "<i>小屋" not in page and '<main lang="ja">' in page
