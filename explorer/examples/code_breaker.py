"""Finding a hidden code from counts, of the kind of Mordecai Meirowitz's Mastermind."""

from dataclasses import dataclass, field
from itertools import product

from explorer import Game, Move, State, decision, option, rule


@dataclass
class Tries(State):
    guesses: list[str] = field(default_factory=list)


class CodeBreaker(Game[Tries]):
    """Guess the hidden dice. After each guess you are told only how many are right."""

    how_to_win = "Name all {pegs} dice in order, within {guesses} guesses."
    players = 1
    pegs = option(4, "Dice in the code.", 2, 5)
    colours = option(6, "Faces on each die.", 2, 6)
    guesses = option(10, "Guesses allowed.", 1, 20)
    presets = {"tiny": {"pegs": 3, "colours": 3, "guesses": 4}}

    def setup(self) -> Tries:
        s = Tries()
        s.add_dice("code", self.pegs, sides=self.colours)
        s.shake("code")
        s.ask(0, self.turn)
        return s

    @decision("guess the code")
    def turn(self, s: Tries, seat: int) -> list[Move]:
        """The code is {pegs} hidden dice in a row. You have {guesses} tries at it."""
        codes = product("123456"[: self.colours], repeat=self.pegs)
        return [Move("guess", *code) for code in codes]

    @rule
    def guess(self, s: Tries, seat: int, *guess: str) -> None:
        """You are told how many dice are right, and how many more are right but misplaced."""
        code = [die.face for die in s.table["code"]]
        right = sum(a == b for a, b in zip(guess, code, strict=True))
        near = sum(min(guess.count(face), code.count(face)) for face in set(guess)) - right
        s.guesses.append(f"{''.join(guess)}: {right}+{near}")
        s.say("guess", "{right} right, and {near} misplaced.", right=right, near=near)
        if right == self.pegs or len(s.guesses) == self.guesses:
            won = [seat] if right == self.pegs else []
            s.end("turn", won, say="The code was {code}.", code=s.table.reveal("code"))
        else:
            s.ask(seat, self.turn)
