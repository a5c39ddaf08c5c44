"""The weight class and the mind-sport label. The thresholds are ours."""

from bisect import bisect_right
from collections.abc import Mapping

from explorer.design.results import MEASURED, NOT_RUN, NUMBER, UNSURE, Figure, Part, written
from explorer.design.survey import Survey
from explorer.text.wording import counted

CLASSES = ("light", "middle", "heavy")
RULES, BITS = (10, 30), (30, 150)  # where middle and heavy begin
LITTLE_LUCK, MUCH_SKILL = 0.1, 0.5
THRESHOLDS = (
    f"The thresholds are ours. A middleweight has at least {RULES[0]} rules and {BITS[0]} bits "
    f"of choice a player in a game, and a heavyweight {RULES[1]} rules and {BITS[1]} bits; a "
    f"choice of two moves is 1 bit, and of eight 3. A mind sport has at least {BITS[0]} bits, "
    f"with the deal's share of winning under {LITTLE_LUCK:.0%} and skill's at least "
    f"{MUCH_SKILL:.0%}. A label is given only if the whole interval agrees."
)


def labels(survey: Survey, parts: Mapping[str, Part]) -> Part:
    bits, rules = parts["branching"].facts.get("bits"), len(survey.game.rules) - 1
    if bits is None or survey.stuck:
        return Part(UNSURE, "Too few games end to weigh one.", limits=THRESHOLDS)
    unlisted = not survey.lineup.opening.native  # another engine plays it, and lists no rules
    most = len(RULES) if unlisted else bisect_right(RULES, rules)
    ends = (min(most, bisect_right(BITS, end)) for end in (bits.low, bits.high))
    weight = " or ".join(dict.fromkeys(CLASSES[end] for end in ends))
    book = "no list of rules to count," if unlisted else counted(rules, "rule")
    text = f"Weight class: {weight}, with {book} and {written(bits, NUMBER)} bits of choice."
    figures = [Figure("Bits of choice a player", bits, NUMBER)]
    tests = [(bits.low >= BITS[0], bits.high < BITS[0], "few choices")]  # passed, failed, why
    luck = parts.get("luck")
    if measured := luck and luck.facts:
        deal, skill = measured["deal"], measured["skill"]
        figures += [Figure("The deal's share", deal), Figure("Skill's share", skill)]
        tests += [
            (deal.high < LITTLE_LUCK, deal.low >= LITTLE_LUCK, "the deal decides too much"),
            (skill.low >= MUCH_SKILL, skill.high < MUCH_SKILL, "skill decides too little"),
        ]
    sport, status = None, MEASURED if weight in CLASSES else UNSURE
    if reasons := [why for _, failed, why in tests if failed]:
        sport, text = False, f"{text} Not a mind sport: {'; '.join(reasons)}."
    elif measured and all(passed for passed, _, _ in tests):
        sport, text = True, f"{text} A mind sport: little luck, and much skill."
    elif luck is None or luck.status == NOT_RUN:
        text += " The full report tells whether it is a mind sport."
    else:
        status, text = UNSURE, f"{text} Can't tell whether it is a mind sport."
    facts = {"weight": weight, "mind_sport": sport}
    return Part(status, text, figures, (), survey.basis(survey.main.notes), THRESHOLDS, facts=facts)
