"""The words that tell an option's name from a cost, a total or a rank."""

import re

from explorer.formats.payoffs.numbers import plain
from explorer.matrix_games.sheet import MODELS

# What an exported sheet has in its corner, and adds after the table.
TAG = re.compile(rf"({'|'.join(MODELS)})(?: v(\d+))?")
FINDINGS = ("Best mix", "Verdict", "Alone below", "Unused above")

_COSTS = "costs?|prices?|fees?|kosten|preis|co[uû]t|prix|coste|precio|costo|custo"
_COSTS_JA = "コスト|費用|価格|値段|単価"
_UNIT = r"(?: ?[(\[].*| in \w+)?"
COST = re.compile(
    rf"(?:(?:unit |gold )?(?:{_COSTS})|{_COSTS_JA})(?: each| per \w+| ?/ ?\w+)?{_UNIT}"
)
# These are costs only beside options that are the same along both sides.
MAYBE_COST = re.compile(
    rf"(?:.*[ _-])?(?:{_COSTS})(?:[ _/-].*)?|.*(?:{_COSTS_JA}).*|(?:gold|mana|points?|pts\.?|coins?"
    rf"|credits|money|supply|upkeep|resources?|energy|[gm]p|[g$€£¥]|ゴールド|マナ|ポイント){_UNIT}"
)
TOTAL = re.compile(
    rf"(?:(?:grand )?totals?|notes?|comments?|remarks?|description|合計|計|備考|説明|メモ):?{_UNIT}"
)
SUMMARY = re.compile(
    rf"{TOTAL.pattern}|(?:sum|average|avg\.?|mean|overall|score|win ?(?:rate|%)|平均|勝率):?{_UNIT}"
)
RANK = re.compile(r"rank(?:ing)?|tier|#|順位|ランク")
MAYBE_RANK = re.compile(r"|no\.?|nr\.?|id|index|pos\.?|position|place|番号|unnamed: 0")
AGAINST = re.compile(
    r"^(?:(?:.* )?(?:vs|versus|against)[ ._:-]+|v[ ._]+|vs(?=[^a-z])|(?:damage|dmg) (?:to|on) "
    r"|(?:enemy|opponent|gegen|contre|contra):? |対 ?)|(?:戦|相手|に対して| ?\(%\))$"
)


def is_a(kind: re.Pattern[str], name: str) -> bool:
    return bool(kind.fullmatch(plain(name)))


def key(name: str) -> str:
    """The same for `Archers` and `vs. archers`."""
    return AGAINST.sub("", plain(name)) or plain(name)
