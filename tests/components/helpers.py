"""What the components' tests share."""

from random import Random
from xml.etree import ElementTree

from explorer import REFEREE, SPECTATOR
from explorer.authoring.checks.brute_force import compare_beliefs


def played(game, *moves, seed=1, **deal):
    t = game.start(seed, deal={zone.replace("_", " "): list(faces) for zone, faces in deal.items()})
    for move in moves:
        t.play(move)
    return t


def at_random(game, seed, moves=200):
    t, rng = game.start(seed), Random(seed)
    while not t.outcome and len(t.history) < moves:
        t.play(rng.choice(t.legal()))
    return t


def faces(t, zone, viewer=REFEREE):
    return t.view(viewer).faces_in(zone)


def log(t, viewer=SPECTATOR):
    return [event.text for event in t.view(viewer).log]


def agrees_with_brute_force(t, *viewers):
    return all(compare_beliefs(t, viewer) > 0 for viewer in viewers)


def drawn(t, viewer):
    return ElementTree.fromstring(t.game.board(t.view(viewer)).svg())


def clicks(svg, kind):
    return [each.get(f"data-{kind}") for each in svg.iter() if each.get(f"data-{kind}")]


def words(svg):
    return [each.text for each in svg.findall(".//{*}text") if each.text]
