"""A game's rulebook, as plain text and as Markdown."""

import textwrap
from collections.abc import Iterable
from typing import Any

from explorer.engine import Game, Rule
from explorer.engine.rules.options import option_specs
from explorer.text.tables import markdown_table
from explorer.text.wording import listed

ORIGINS = {"source": "source", "published": "published rules", "house": "house rule"}


def our_part(rule: Rule) -> str:
    """The ruling within a rule that is not wholly ours."""
    return rule.ruling if rule.ruling and rule.ruling != rule.text else ""


def option_rulings(game: Game[Any]) -> list[tuple[str, str]]:
    specs = option_specs(type(game.options))
    return [(name, spec.ruling) for name, spec in specs.items() if spec.ruling]


def _value(value: object) -> str:
    return "; ".join(str(value).splitlines())


def rulebook_text(game: Game[Any]) -> str:
    def indented(text: str) -> str:
        return textwrap.fill(text, 88, initial_indent="    ", subsequent_indent="    ")

    credit = game.designer and f"Designer: {game.designer}"
    lines = [*filter(None, (game.title, credit, textwrap.fill(game.about, 88))), ""]
    for rule in game.rules:
        lines += [f"{rule.id} ({ORIGINS[rule.origin]})", indented(rule.text)]
        lines += [indented(f"House ruling: {our_part(rule)}")] if our_part(rule) else []
    lines += ["", "Options"]
    for name, spec in option_specs(type(game.options)).items():
        lines += [f"{name} = {_value(getattr(game.options, name))}"]
        lines += [indented(spec.help)] if spec.help else []
        lines += [indented(f"House ruling: {spec.ruling}")] if spec.ruling else []
    if game.presets:
        lines += ["", f"Presets: {', '.join(game.presets)}"]
    return "\n".join(lines)


def _rules_table(rules: Iterable[Rule]) -> list[str]:
    rows = [[f"`{r.id}`", r.text, ORIGINS[r.origin], our_part(r)] for r in rules]
    return markdown_table(["Id", "Rule", "Origin", "Our ruling"], rows)


def _preset_rules(game: Game[Any], preset: str) -> list[str]:
    """What a preset does to the rulebook, if it brings rules of its own."""
    usual, rules = type(game)().rules, type(game)(preset).rules
    ids = {rule.id for rule in rules}
    if ids <= {rule.id for rule in usual}:
        return []
    gone = [f"`{rule.id}`" for rule in usual if rule.id not in ids]
    note = "These are added to the default rules, or replace those of the same id."
    note += f" It does without {listed(gone)}." if gone else ""
    changed = [rule for rule in rules if rule not in usual]
    return [f"### The rules of `{preset}`", "", note, "", *_rules_table(changed)]


def rulebook_markdown(game: Game[Any]) -> str:
    specs = option_specs(type(game.options))
    lines = [f"# {game.title} (`{game.id}`)", "", game.about, ""]
    lines += [f"Designer: {game.designer}.", ""] if game.designer else []
    lines += ["## Rules", "", "With the default options. Rulings and house rules are ours.", ""]
    lines += _rules_table(game.rules)
    lines += ["## Options", ""]
    lines += markdown_table(
        ["Option", "Default", "Values", "Meaning"],
        [
            [
                f"`{name}`",
                _value(getattr(game.options, name)),
                spec.allowed,
                spec.help + (f" **Our ruling:** {spec.ruling}" if spec.ruling else ""),
            ]
            for name, spec in specs.items()
        ],
    )
    if game.presets:
        lines += ["## Presets", ""]
        changes = (
            ", ".join(f"`{k}`: {_value(v)}" for k, v in p.items()) for p in game.presets.values()
        )
        rows = [
            [f"`{name}`", text or "The defaults"]
            for name, text in zip(game.presets, changes, strict=True)
        ]
        lines += markdown_table(["Preset", "Changes"], rows)
        for preset in game.presets:
            lines += _preset_rules(game, preset)
    if bots := game.bots():
        lines += ["## Bots", ""]
        about = (" ".join((bot.__doc__ or "").split("\n\n")[0].split()) for bot in bots.values())
        lines += markdown_table(
            ["Bot", "How it plays"], [[f"`{n}`", t] for n, t in zip(bots, about, strict=True)]
        )
    return "\n".join(lines)
