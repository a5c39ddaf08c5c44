"""Five short games of different genres, each with a rule of thumb."""

from explorer import EVERYONE, Card, Game, Move, State, decision


def most(s):
    return [seat for seat, score in enumerate(s.scores) if score == max(s.scores)]


class Sowing(Game):
    """Kalah, with five pits of three seeds: tactics with nothing hidden."""

    def setup(self):
        s = State(pits=[[3] * 5, [3] * 5], scores=[0, 0])
        s.ask(0, self.turn)
        return s

    @decision("sow a pit")
    def turn(self, s, seat):
        """A last seed in your store moves again, and one in your empty pit captures."""
        return [Move("sow", pit) for pit in range(5) if s.pits[seat][pit]]

    def sow(self, s, seat, pit):
        seeds, s.pits[seat][pit] = s.pits[seat][pit], 0
        for step in range(1, seeds + 1):
            if (place := (pit + step) % 11) == 5:
                s.scores[seat] += 1
            else:
                s.pits[seat if place < 5 else 1 - seat][place % 6] += 1
        if place < 5 and s.pits[seat][place] == 1 and s.pits[1 - seat][4 - place]:
            s.scores[seat] += 1 + s.pits[1 - seat][4 - place]
            s.pits[seat][place] = s.pits[1 - seat][4 - place] = 0
        if all(map(any, s.pits)):
            s.ask(seat if place == 5 else 1 - seat, self.turn)
        else:
            s.scores = [score + sum(pits) for score, pits in zip(s.scores, s.pits, strict=True)]
            s.end("turn", most(s))

    def bots(self):
        def again_or_nearest(view, rng):
            pits = view.state.pits[view.seat]
            return max(view.legal(), key=lambda m: (m.parts[0] + pits[m.parts[0]] == 5, m.parts))

        return {"again-or-nearest": again_or_nearest}


class Refusals(Game):
    """Of the kind of Thorsten Gimmler's No Thanks: three players, and the lowest score wins."""

    players = 3

    def setup(self):
        s = State(chips=[7] * 3, pot=0, card=0, taken=[[], [], []], scores=[-7] * 3)
        s.table.add("deck", [Card(str(n)) for n in range(3, 23)])
        s.table.add("shown", seen_by=EVERYONE)
        s.shuffle("deck")
        s.then(self.turn_up, 0)
        return s

    def turn_up(self, s, seat):
        if len(s.table["deck"]) == 5:
            s.end("turn", [i for i in range(3) if s.scores[i] == min(s.scores)])
        else:
            s.card = int(s.table.deal("deck", "shown").card.face)
            s.ask(seat, self.turn)

    @decision("take or refuse")
    def turn(self, s, seat):
        """Take the card and its chips, or pay one. A run counts its lowest card; a chip, -1."""
        return [Move("take"), *[Move("refuse")] * bool(s.chips[seat])]

    def take(self, s, seat):
        own = s.taken[seat] = sorted([*s.taken[seat], s.card])
        s.chips[seat], s.pot = s.chips[seat] + s.pot, 0
        s.scores[seat] = sum(n for n in own if n - 1 not in own) - s.chips[seat]
        s.then(self.turn_up, seat)

    def refuse(self, s, seat):
        s.chips[seat], s.pot, s.scores[seat] = s.chips[seat] - 1, s.pot + 1, s.scores[seat] + 1
        s.ask((seat + 1) % 3, self.turn)

    def bots(self):
        def cheap_or_joining(view, rng):
            s = view.state
            joins = {s.card - 1, s.card + 1} & {*s.taken[view.seat]}
            return "take" if joins or s.card <= 3 * s.pot or not s.chips[view.seat] else "refuse"

        return {"cheap-or-joining": cheap_or_joining}


class Banquet(Game):
    """Drafting sets: three players take dishes from a row, and hold them in secret."""

    players = 3
    WORTH = {
        "soup": lambda n: 2 * n,
        "pie": lambda n: 5 * (n // 2),
        "cake": lambda n: 10 * (n // 3),
        "nuts": lambda n: min(15, n * (n + 1) // 2),
        "bread": lambda n: min(n, 1) * 3 + n,
    }

    def setup(self):
        s = State(scores=[0] * 3)
        s.table.add("deck", [Card(dish) for dish in self.WORTH for _ in range(9)])
        s.table.add("row", seen_by=EVERYONE)
        for seat in range(3):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        s.shuffle("deck")
        for number in range(27):
            s.then(lambda s: s.table.deal("deck", "row", 4 - len(s.table["row"])) and None)
            s.ask(number % 3, self.turn)
        s.then(self.feast)
        return s

    @decision("take a dish")
    def turn(self, s, seat):
        """Take a dish. Sets score at the end."""
        return [Move("take", card) for card in s.table["row"]]

    def take(self, s, seat, card):
        s.table.move("row", f"hand {seat}", card)

    def feast(self, s):
        for seat in range(3):
            faces = [card.face for card in s.table.reveal(f"hand {seat}").cards]
            s.scores[seat] = sum(worth(faces.count(dish)) for dish, worth in self.WORTH.items())
        s.end("turn", most(s))

    def bots(self):
        def greedy(view, rng):
            def gain(move):
                dish = move.parts[0].face
                held = view.faces_in(f"hand {view.seat}").count(dish)
                return self.WORTH[dish](held + 1) - self.WORTH[dish](held)

            return max(view.legal(), key=gain)

        return {"greedy": greedy}


class Quarry(Game):
    """Worker placement for four: each place takes one worker a round."""

    players = 4
    PLACES = {
        "forest": {"wood": 3},
        "copse": {"wood": 2},
        "quarry": {"stone": 2},
        "river": {"wood": 1, "stone": 1},
        "hut": {"wood": -3, "scores": 3},
        "hall": {"wood": -2, "stone": -3, "scores": 8},
        "mill": {"wood": -2, "stone": -1, "mills": 1},
        "fair": {"scores": 1},
    }

    def setup(self):
        s = State(round=0, busy=[], **{k: [0] * 4 for k in ("wood", "stone", "mills", "scores")})
        s.then(self.dawn)
        return s

    def dawn(self, s):
        s.scores = [score + mills for score, mills in zip(s.scores, s.mills, strict=True)]
        if s.round == 12:
            return s.end("turn", most(s))
        s.round, s.busy = s.round + 1, []
        for seat in range(4):
            s.ask((seat + s.round) % 4, self.turn)
        return s.then(self.dawn)

    @decision("place a worker")
    def turn(self, s, seat):
        """Visit a free place that you can pay for. A mill scores 1 each round."""
        return [
            Move("visit", place)
            for place, gains in self.PLACES.items()
            if place not in s.busy or place == "fair"
            if all(getattr(s, good)[seat] + n >= 0 for good, n in gains.items())
        ]

    def visit(self, s, seat, place):
        s.busy.append(place)
        for good, n in self.PLACES[place].items():
            getattr(s, good)[seat] += n

    def bots(self):
        def builder(view, rng):
            s = view.state
            goods = ["quarry", "river", "forest", "copse"][:: 1 if s.wood[view.seat] > 1 else -1]
            order = [*["mill"] * (s.round < 7), "hall", *["hut"] * (s.round > 9), *goods, "fair"]
            return next(f"visit {place}" for place in order if f"visit {place}" in view.legal())

        return {"builder": builder}


class Trumps(Game):
    """Seven tricks for two, with hidden hands. Follow suit; stars are trumps."""

    def setup(self):
        s = State(scores=[0, 0])
        suits = ("moon", "sun", "star")
        s.table.add("deck", [Card(f"{suit} {n}") for suit in suits for n in range(1, 8)])
        s.table.add("trick", seen_by=EVERYONE)
        s.table.add("played", seen_by=EVERYONE)
        s.shuffle("deck")
        for seat in (0, 1):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
            s.then(lambda s, hand: s.table.deal("deck", hand, 7) and None, f"hand {seat}")
        s.ask(0, self.turn)
        return s

    @staticmethod
    def beats(face, led):
        return face > led if face[:-1] == led[:-1] else face.startswith("star")

    @decision("play a card")
    def turn(self, s, seat):
        """Play a card, of the suit led if you can. Most tricks wins."""
        hand, trick = s.table[f"hand {seat}"], s.table["trick"]
        following = [card for card in hand if trick and card.face[:-1] == trick[0].face[:-1]]
        return [Move("play", card) for card in following or hand]

    def play(self, s, seat, card):
        s.table.move(f"hand {seat}", "trick", card)
        if len(s.table["trick"]) == 1:
            return s.ask(1 - seat, self.turn)
        taker = seat if self.beats(card.face, s.table["trick"][0].face) else 1 - seat
        s.scores[taker] += 1
        s.table.move_all("trick", "played")
        return s.ask(taker, self.turn) if sum(s.scores) < 7 else s.end("turn", most(s))

    def bots(self):
        def high_lead_cheap_win(view, rng):
            faces = sorted(
                (m.parts[0].face for m in view.legal()), key=lambda f: ("star" in f, f[-1])
            )
            if not (trick := view.faces_in("trick")):
                return f"play {max(faces, key=lambda face: face[-1])}"
            return f"play {next((f for f in faces if self.beats(f, trick[0])), faces[0])}"

        return {"high-lead-cheap-win": high_lead_cheap_win}
