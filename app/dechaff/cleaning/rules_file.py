"""The rules file: JSON that people can read and edit. docs/formats.md describes it."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from dechaff.cleaning.actions import RULE_ACTIONS, Action
from dechaff.cleaning.kinds import RULE_KINDS, kind_named
from dechaff.cleaning.kinds.passage import parse_hash, selector_of
from dechaff.cleaning.rule import Rule, RuleSet, by_kind
from dechaff.errors import InputError, check_choice
from dechaff.formats.options import Choices
from dechaff.formats.summary import Origin
from dechaff.text.extents import EXTENTS
from dechaff.text.placeholders import parse_passages
from dechaff.text.tokens import FIRST_STANDARD, option_of, passages_of

FORMAT, VERSION = "dechaff rules", 2

_Lines = tuple[Annotated[str, msgspec.Meta(pattern=r"\A[^\n]+\Z")], ...]
_DESCRIBED = [name for name in RULE_KINDS if name != "passage"]
"""The kinds whose selector stands in a field of their name."""
_FIELDS: dict[str, Any] = {
    "action": str,
    "text": str,
    "words": _Lines,
    "hash": str,
    "extent": str,
    **dict.fromkeys(_DESCRIBED, str),
    "item": Annotated[int, msgspec.Meta(ge=0, lt=1 << 53)],
    "keeper": str,
    "others": _Lines,
    "spared": _Lines,
}
_SHARED = ("text", "extent", "item", "keeper", "others", "spared")
"""The fields that a `Rule` has under the same names."""


def dumps(rules: RuleSet) -> bytes:
    entries = [
        {"action": rule.action}
        | {name: value for name in _SHARED if (value := getattr(rule, name)) != getattr(Rule, name)}
        for rule in rules.rules
    ]
    for kind, places in by_kind(rules.rules):
        own = [rules.rules[at] for at in places]
        for at, fields in zip(
            places, kind.to_fields([r.selector for r in own], [r.text for r in own], rules.tokenizer), strict=True
        ):
            entries[at] |= fields
    content: dict[str, Any] = {"format": FORMAT, "version": VERSION, "tokenizer": rules.tokenizer}
    content |= {"text_columns": rules.text_columns} if rules.text_columns else {}
    content |= {"files": msgspec.to_builtins(rules.files)} if rules.files else {}
    content |= {"tables": rules.tables} if rules.tables else {}
    content["rules"] = [{name: entry[name] for name in _FIELDS if name in entry} for entry in entries]
    return (json.dumps(content, ensure_ascii=False, indent=2) + "\n").encode()


def loads(data: bytes, into: str | None = None) -> RuleSet:
    """`into` is the tokeniser of a corpus. Rules in another revision of it are read afresh, in that one."""
    try:
        content = json.loads(data)
        json.dumps(content, ensure_ascii=False).encode()  # Refuses half a surrogate pair, which is not text.
    except (ValueError, RecursionError) as error:
        raise InputError(f"The rules file is not valid JSON in UTF-8: {error}.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT or not isinstance(content.get("rules"), list):
        raise InputError("This is not a dechaff rules file. Download one from a corpus's Export page.")
    if content.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"The rules file has version {content.get('version')!r}, and this dechaff reads up to {VERSION}. "
            "Upgrade dechaff."
        )
    tokenizer = content.get("tokenizer", "")
    if into and option_of(into) == option_of(tokenizer):
        tokenizer = into
    elif (content["version"], tokenizer) == (1, "standard"):
        tokenizer = FIRST_STANDARD
    columns = _typed(
        content.get("text_columns", []),
        tuple[str | tuple[str, ...], ...],
        "In the rules file, 'text_columns' must be a list of names, or of lists of names.",
    )
    files = _typed(
        content.get("files", {}), dict[str, Origin], "In the rules file, 'files' must give each file's name and size."
    )
    tables = _typed(
        content.get("tables", []), tuple[Choices, ...], "In the rules file, 'tables' must list each table's columns."
    )
    texts = [entry.get("text") if isinstance(entry, dict) else None for entry in content["rules"]]
    # In version 1, every number and address is a placeholder, and `<number>` is plain text.
    parse = passages_of if content["version"] == 1 else parse_passages
    rules: list[Rule] = []
    for entry, words in zip(
        content["rules"], parse([t if isinstance(t, str) else "" for t in texts], tokenizer), strict=True
    ):
        try:
            rule = _rule(entry, words)
        except InputError as error:
            raise InputError(f"Rule {len(rules) + 1}: {error}") from None
        if not (rule.keeper if rule.action is Action.KEEP_ONE else rule.selector or rule.others):
            raise InputError(f"Rule {len(rules) + 1} needs a {'keeper' if rule.action is Action.KEEP_ONE else 'text'}.")
        rules.append(rule)
    return RuleSet(tokenizer, tuple(rules), columns, files, tables)


def _typed(value: Any, type: Any, refusal: str) -> Any:
    try:
        return msgspec.convert(value, type)
    except msgspec.ValidationError:
        raise InputError(refusal) from None


def _rule(entry: Any, words: Sequence[str]) -> Rule:
    """`words` are those of the entry's text."""
    fields = _typed(entry, dict, "A rule is a JSON object.")
    check_choice("action", fields.get("action"), RULE_ACTIONS)
    for name, value in fields.items():
        check_choice("field", name, _FIELDS)
        fields[name] = _typed(value, _FIELDS[name], f"Its {name!r} is not valid.")
    check_choice("extent", fields.get("extent", "passage"), EXTENTS)
    if "hash" in fields and not parse_hash(fields["hash"]):
        raise InputError("Its 'hash' is not valid.")
    kind = next((name for name in _DESCRIBED if name in fields), "passage")
    selector = fields.get(kind, fields.get("hash") or selector_of(fields.get("words", words)))
    kind_named(kind).describe(selector)
    action, shared = Action(fields["action"]), {name: fields[name] for name in _SHARED if name in fields}
    if kind != "passage" and shared.get("extent") not in kind_named(kind).extents:
        shared.pop("extent", None)
    return (
        Rule(action, kind, selector, **shared)
        if selector and action is not Action.KEEP_ONE
        else Rule(action, "copies", **shared)
    )
