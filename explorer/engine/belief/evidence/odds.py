"""A viewer's odds at one step, by the best means that its log allows. Each step keeps its work."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from explorer.engine.belief.belief import Belief, belief_of
from explorer.engine.belief.evidence.beliefs import ListedOdds, UnprovedOdds
from explorer.engine.belief.evidence.flow import NoWorld
from explorer.engine.belief.evidence.listing import Listing, TooManyWorlds
from explorer.engine.belief.evidence.packet_odds import PacketOdds
from explorer.engine.belief.evidence.packets import still_lying
from explorer.engine.belief.evidence.probing import PROBES, Silent, presumed, proved
from explorer.engine.belief.evidence.sealed import FEW_CHOICES, SealedOdds, Sealing, in_hindsight
from explorer.engine.belief.evidence.step import Step
from explorer.engine.belief.fold import Fold
from explorer.engine.belief.following import advance
from explorer.engine.rules.machine import Machine
from explorer.engine.table.seats import REFEREE

if TYPE_CHECKING:
    from explorer.engine.belief.evidence.sampled import SampledOdds

T = TypeVar("T")
REAL = "real"  # in a line's cache, beside the viewers' steps


def step_of(machine: Machine, viewer: int, line: Any) -> Step:
    """The last step of a line. The game is played again, since it may have changed in place."""
    waiting = []
    while line is not None and viewer not in line[4]:
        waiting.append(line)
        line = line[0]
    if line is None:
        real = (waiting and waiting[-1][4].get("opening")) or type(machine)(machine.game)
        step = Step(None, real, None, viewer, settled)
        if waiting:
            waiting[-1][4]["opening"] = real
    else:
        step, real = line[4][viewer], line[4][REAL]
    for _, _, move, _, kept in reversed(waiting):
        if REAL not in kept:
            (after := real.copy()).apply(move)
            kept[REAL] = after
        step = kept[viewer] = in_hindsight(Step(step, kept[REAL], real, viewer, settled), settled)
        real = kept[REAL]
    return step


def since_fresh(step: Step) -> list[Step]:
    """The strides from the last at which everything unknown was shuffled, or from the first."""
    steps = [step]
    while not step.flow.fresh and step.earlier and step.earlier.earlier:
        steps.append(step := step.earlier)
    return steps[::-1]


def _kept(
    step: Step,
    name: str,
    first: Callable[[Machine], T],
    following: Callable[[T, Step], T | None],
) -> T | None:
    """Something that is carried from stride to stride. Once None, it stays so until a fresh one.

    So does a failure to find any world, which can take long.
    """
    waiting = []
    while name not in step.memory:
        waiting.append(step)
        if step.flow.fresh or not (step.earlier and step.earlier.earlier):
            value: Any = first(step.before)
            break
        step = step.earlier
    else:
        value = step.memory[name]
    for each in reversed(waiting):
        if value is not None and value is not NoWorld:
            try:
                value = following(value, each)
            except NoWorld:
                value = NoWorld
        each.memory[name] = value
    if value is NoWorld:
        raise NoWorld
    return cast("T | None", value)


def _silence(
    step: Step, name: str, test: Callable[[Step, Machine], Silent | None]
) -> Silent | None:
    def following(last: Silent, each: Step) -> Silent | None:
        if (silent := test(each, last.after)) is None:
            return None
        lying = still_lying([*last.lying, silent.packet], each.flow)
        return None if lying is None else silent._replace(lying=lying)

    return _kept(step, name, Silent, following)


def proof(step: Step) -> Silent | None:
    """Not None if it is proved that the fold misses nothing but the order of packets."""
    if step.earlier is None:
        return Silent(step.start)
    return _silence(step, "proof", proved)


def presumption(step: Step) -> Silent | None:
    """Not None if the fold, with each stride's claims, missed nothing in the deals tried."""
    return _silence(step, "presumption", presumed)


def listing(step: Step) -> Listing | None:
    def following(old: Listing, each: Step) -> Listing | None:
        try:
            new = old.after(each)
        except TooManyWorlds:
            return None
        if not new.rows:
            raise NoWorld
        return new

    return _kept(step, "listing", Listing.sure, following)


def claims_of(step: Step) -> tuple[Any, ...]:
    silent: Silent | None = step.memory.get("presumption")
    return silent.claims if silent else ()


def _folds(step: Step, keep: int) -> list[Fold]:
    waiting, folds, at = [], [Fold()], step
    while ("folds", keep) not in at.memory:
        waiting.append(at)
        if at.earlier is None:
            break
        at = at.earlier
    else:
        folds = at.memory["folds", keep]
    steps = since_fresh(step)  # earlier claims are forgotten, and may never have been worked out
    acts = [a for each in waiting[::-1] for a in (*claims_of(each) * (each in steps), *each.acts)]
    step.memory["folds", keep] = folds = advance(folds, acts, keep) if acts else folds
    return folds


def sampled(step: Step) -> "SampledOdds":
    from explorer.engine.belief.evidence import chains, sampled, traces  # NumPy is slow to load

    def following(old: Any, each: Step) -> Any:
        try:
            return old.after(since_fresh(each))
        except TooManyWorlds:
            return None

    if population := _kept(step, "population", lambda _: chains.Population(), following):
        return sampled.SampledOdds(since_fresh(step), population)
    found = _kept(step, "traces", lambda _: traces.Traces.first(), following)
    return traces.TracedOdds(since_fresh(step), found)


def settled(step: Step) -> bool:
    """Whether the same steps wait in every world."""
    try:
        odds = odds_at(step)
    except NoWorld:
        return True
    return len(getattr(odds, "waiting", ())) <= 1


@lru_cache(maxsize=16)
def odds_at(step: Step) -> Belief | None:
    """None where the fold is proved right."""
    if (silent := proof(step)) and not silent.lying:
        return None
    sealing = Sealing.up_to(step, settled)
    if not (sealing and sealing.combinations > FEW_CHOICES and sealing.ends) and (
        every := listing(step)
    ):
        return ListedOdds(step.flow, every)
    if sealing and sealing.ends:
        before = sealing.before
        return SealedOdds(odds_at(before) or Belief(lambda keep: _folds(before, keep)), sealing)
    doubt = 0 if silent else 3 / PROBES
    if (silent := silent or presumption(step)) is None:
        return sampled(step)
    fold = Belief(lambda keep: _folds(step, keep))
    if silent.lying:
        return PacketOdds(fold, doubt, step.flow, silent.lying)
    return UnprovedOdds(fold, doubt)


def follows_evidence(machine: Machine, viewer: int, told: bool) -> bool:
    """Rules that have `told` the table everything need only the fold. An imagined world gets no
    more, since it has no past in which to run them."""
    table = machine.state.table
    hides = table.zones or machine.secretive
    return bool(hides and machine.line) and not (told or table.imagined or viewer is REFEREE)


def belief_in(machine: Machine, viewer: int, told: bool) -> Belief:
    table = machine.state.table
    if not follows_evidence(machine, viewer, told):
        fold = belief_of(table, viewer)
        return UnprovedOdds(fold, 1.0) if table.imagined and not told else fold
    assert machine.line
    try:
        step = (
            _so_far(machine, viewer) if machine.midway else step_of(machine, viewer, machine.line)
        )
        return odds_at(step) or belief_of(table, viewer)
    except NoWorld:  # the rules keep something that can't be followed
        return UnprovedOdds(belief_of(table, viewer), 1.0)


@lru_cache(maxsize=16)
def _so_far(frame: Machine, viewer: int) -> Step:
    """The part of a stride that has happened by one of its frames."""
    assert frame.line
    earlier = step_of(frame, viewer, frame.line[0])
    step = in_hindsight(Step(earlier, frame, earlier.start, viewer, settled), settled)
    return earlier if step.shuffles and not step.flow.order else step
