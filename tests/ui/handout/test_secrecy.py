"""A seat's hand-out holds nothing that the seat could not know."""

import os
import subprocess
import sys
from random import Random

import pytest

import explorer
from explorer import CHANCE, REFEREE, SPECTATOR, Card, Game, Move, State, decision, rule
from explorer.authoring.checks import twins as swapping
from explorer.engine.play.node import Node
from explorer.engine.play.position import observed
from explorer.examples.liars_dice import LiarsDice
from explorer.examples.sealed_bids import SealedBids
from explorer.ui.handout import hand_out

HIDING = [name for name in explorer.catalogue() if explorer.load(name).start(1).view(0).zones]
HIDING += [LiarsDice, SealedBids]


def nodes_of_a_game(game, rng):
    t, moves = game.start(rng.randrange(10**6)), rng.randint(8, 16)
    while t.actor is not None and len(t.history) < moves:
        t.play(rng.choice(t.legal()))
    return list(t.node.upward())[::-1]


def lesson(end, seed, viewer):
    """The way to a node under another seed, with side branches and a note that tells all."""
    first, *rest = list(end.upward())[::-1]
    node = root = Node(first.position, None, None)
    for old in rest:
        node = node.after(old.move)
    t = explorer.Timeline(end.position.game, seed, root=root)
    t.jump(node)
    t.note(f"{seed} {t.view(REFEREE)!r}"[:9000], audience=REFEREE)
    for fork in t.line()[-4:-1]:
        t.jump(fork)
        moves = t.legal()
        for move in moves if len(moves) < 14 else moves[:2]:
            fork.after(move).attach(fork)
            if fork.after(move).position.actor is CHANCE and fork.after(move) not in node.upward():
                fork.children = fork.children[:-1]  # what follows would be the seed's doing
    t.jump(node)
    return t


def twins(game, viewer):
    """Two games that look the same to `viewer`, and not to the referee."""
    rng = Random(0)
    for _ in range(200):
        nodes, last = nodes_of_a_game(game, rng), None
        swap = swapping.any_swap(nodes, rng)
        for pair in swapping.twins(nodes, swap) if swap else ():
            if len({observed(node.position, viewer) for node in pair}) > 1:
                break
            last = pair
        if last and last[0] is nodes[-1] and nodes[-1].position.actor is not CHANCE:
            return [lesson(node, seed, viewer) for node, seed in zip(last, (1, 2), strict=True)]
    raise AssertionError("No swap went unseen.")


@pytest.mark.parametrize("viewer", [1, SPECTATOR])
@pytest.mark.parametrize("name", HIDING)
def test_games_that_differ_only_in_unseen_cards_give_the_same_file(name, viewer):
    one, other = twins(explorer.load(name), viewer)
    assert [n.move for n in one.node.upward()] != [n.move for n in other.node.upward()]
    same = hand_out(one, viewer).html == hand_out(other, viewer).html
    assert same


def kuhn(blue, *moves, **start):
    t = explorer.load("kuhn").start(deal={"hand 0": ["Q"], "hand 1": [blue]}, **start)
    for move in moves:
        t.play(move)
    return t


def test_the_files_differ_for_whoever_saw_the_cards():
    games = [kuhn(card, "bet", "fold") for card in "JK"]
    files = {v: {hand_out(t, v).html for t in games} for v in (0, 1, SPECTATOR, REFEREE)}
    assert [len(found) for found in files.values()] == [1, 2, 1, 2]


def test_a_branch_that_shows_a_card_leaves_no_trace_and_a_harmless_one_stays():
    plain, t = kuhn("K", "bet", "fold"), kuhn("K", "bet", "call")
    t.note("Blue had the king")
    t.back()
    t.play("fold")
    assert hand_out(t, 0) == (hand_out(plain, 0).html, 1)
    assert "Blue had the king" in hand_out(t, REFEREE).html
    t.back()
    t.play("call")  # now the showdown is the main line, and folding shows nothing more
    assert hand_out(t, 0).left_out == 0


def test_another_deal_is_left_out_even_when_it_looks_the_same():
    plain, t = kuhn("K", "bet"), kuhn("K", "bet")
    end = t.node
    for _ in range(12):
        t.reroll()
    t.jump(end)
    for viewer in (0, SPECTATOR):
        assert hand_out(t, viewer).html == hand_out(plain, viewer).html
    assert hand_out(t, REFEREE).left_out == 0


def test_how_the_referee_chose_a_shuffle_does_not_show():
    chosen, left = (explorer.load("kuhn").start(seed, chance="manual") for seed in (1, 2))
    while chosen.actor is CHANCE:
        chosen.play(next(iter(chosen.chances())))
    left.roll()
    assert hand_out(chosen, SPECTATOR).html == hand_out(left, SPECTATOR).html


class Drawing(Game):
    """Blue draws a card, then shows one of its cards or none, twice over."""

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, "AB"))
        s.table.add("hand", seen_by=1, held=True)
        s.shuffle("deck")
        s.then(self.draw)
        return s

    @rule
    def draw(self, s):
        """Blue draws."""
        if not s.table["deck"]:
            return s.end("draw")
        s.table.deal("deck", "hand")
        return s.ask(1, self.turn)

    @decision("show or pass")
    def turn(self, s, seat):
        """Blue may show a card."""
        return [Move("pass"), *(Move("show", card) for card in s.table["hand"])]

    def show(self, s, seat, card):
        s.table.move("hand", "hand", card, show=explorer.EVERYONE)
        s.then(self.draw)

    def pass_(self, s, seat):
        s.then(self.draw)


def test_a_card_shown_after_a_draw_does_not_excuse_a_branch_that_shows_it_before():
    t = Drawing().start(1)
    early = t.legal()[1]
    t.play(early)
    t.back()
    t.play("pass")
    t.play(early)
    assert (hand_out(t, 0).left_out, hand_out(t, 1).left_out) == (1, 0)


def test_an_openspiel_game_keeps_its_secrets_too():
    pytest.importorskip("pyspiel")
    files = {0: set(), 1: set()}
    for blue in (1, 2):
        t = explorer.load("openspiel:kuhn_poker").start(blue, chance="manual")
        for move in ("Deal:0", f"Deal:{blue}", "Bet", "Bet"):
            t.play(move)
        t.back()
        t.play("Pass")
        for seat, found in files.items():
            found.add(hand_out(t, seat).html)
    assert [len(found) for found in files.values()] == [1, 2]


def test_another_process_writes_the_same_bytes(tmp_path):
    t = twins(explorer.load("boss"), 0)[0]
    t.save(tmp_path / "game.json")
    command = [sys.executable, "-m", "explorer", "export", "game.json", "--seat", "0"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    same = (tmp_path / "game-red.html").read_bytes() == hand_out(t, 0).html.encode()
    assert same


def boss_line(moves):
    t = explorer.load("boss", players=2).start(1)
    while t.actor is not None and len(t.history) < moves:
        t.play(t.legal()[0])
    return t


@pytest.mark.parametrize("make", [lambda: kuhn("K", "bet", "call"), lambda: boss_line(12)])
def test_an_export_from_a_branch_keeps_the_game_that_it_left(make):
    t = make()
    t.note("the end of the game")
    end = t.node
    t.jump(t.line()[0])
    t.play(next(move for move in t.legal() if move not in t.branches()))
    t.note("a side line")
    from_the_branch = hand_out(t, 0)
    assert "the end of the game" in from_the_branch.html and "a side line" in from_the_branch.html
    t.jump(end)
    assert from_the_branch == hand_out(t, 0)


def test_moves_that_were_taken_back_stay_out():
    t, plain = boss_line(4), boss_line(2)  # Blue has played a card
    t.jump(t.line()[2])
    for each in (t, plain):
        each.play(each.legal()[-1])
    assert hand_out(t, 0) == (hand_out(plain, 0).html, 1)
