"""The rules file: JSON that people can read and edit. docs/rules.md describes it."""

import json
import re
from typing import Any

from dechaff.cleaning.rule import EXTENTS, RULE_ACTIONS, Rule, RuleSet
from dechaff.detect.passages.matching import HashedPassage
from dechaff.detect.regions.selectors import describe_selector
from dechaff.errors import InputError, check_choice
from dechaff.text.placeholders import parse_passages
from dechaff.text.tokens import words_of_each

FORMAT, VERSION = "dechaff rules", 2

_FIELDS = {
    "action": str,
    "text": str,
    "words": list,
    "hash": str,
    "extent": str,
    "region": str,
    "item": int,
    "keeper": str,
    "others": list,
    "spared": list,
}
# A `HashedPassage`: its length, its three hashes, and the places of its literals.
_HASH = re.compile(r"[1-9a-f][0-9a-f]{0,6}( [0-9a-f]{1,16}){3}( [0-9a-f]{1,7})*")


def dumps(rules: RuleSet) -> bytes:
    entries = []
    spelt = parse_passages([rule.text for rule in rules.rules], rules.tokenizer)
    for rule, words in zip(rules.rules, spelt, strict=True):
        entry = {name: value for name in _FIELDS if (value := getattr(rule, name)) != getattr(Rule, name, None)}
        # The text says it all, but for the odd passage whose tokens depended on what stood beside it.
        if words == rule.words or rule.region:
            entry.pop("words", None)
        if rule.hash:
            entry["hash"] = " ".join(f"{number:x}" for number in (*rule.hash[:-1], *rule.hash.literal_places))
        entries.append(entry)
    content = {"format": FORMAT, "version": VERSION, "tokenizer": rules.tokenizer}
    content |= ({"text_columns": rules.text_columns} if rules.text_columns else {}) | {"rules": entries}
    return (json.dumps(content, ensure_ascii=False, indent=2) + "\n").encode()


def loads(data: bytes) -> RuleSet:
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
    entries, tokenizer = content["rules"], content.get("tokenizer", "")
    columns = content.get("text_columns", [])
    if not isinstance(columns, list) or not all(isinstance(name, str) for name in columns):
        raise InputError("In the rules file, 'text_columns' must be a list of names.")
    for number, entry in enumerate(entries, 1):
        try:
            _check(entry)
        except InputError as error:
            raise InputError(f"Rule {number}: {error}") from None
    rules: list[Rule] = []
    # In version 1, every number and address is a placeholder, and `<number>` is plain text.
    parse = words_of_each if content["version"] == 1 else parse_passages
    spelt = parse([entry.get("text", "") for entry in entries], tokenizer)
    for entry, words in zip(entries, spelt, strict=True):
        fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in entry.items()}
        if "hash" in fields:
            fields["hash"] = _parse_hash(fields["hash"])
        rule = Rule(**fields) if fields.keys() & {"region", "words", "hash"} else Rule(**fields, words=words)
        if not (rule.keeper if rule.action == "keep-one" else rule.words or rule.hash or rule.region or rule.others):
            raise InputError(f"Rule {len(rules) + 1} needs a {'keeper' if rule.action == 'keep-one' else 'text'}.")
        rules.append(rule)
    return RuleSet(tokenizer, tuple(rules), tuple(columns))


def _check(entry: Any) -> None:
    if not isinstance(entry, dict):
        raise InputError("A rule is a JSON object.")
    check_choice("action", entry.get("action"), RULE_ACTIONS)
    check_choice("extent", entry.get("extent", "passage"), EXTENTS)
    for name, value in entry.items():
        check_choice("field", name, _FIELDS)
        parts = value if isinstance(value, list) else []
        if (
            type(value) is not _FIELDS[name]
            or not all(isinstance(part, str) and part and "\n" not in part for part in parts)
            or (isinstance(value, int) and not 0 <= value < 1 << 53)
        ):
            raise InputError(f"Its {name!r} is not valid.")
    if "region" in entry:
        describe_selector(entry["region"])
    if "hash" in entry:
        _parse_hash(entry["hash"])


def _parse_hash(written: str) -> HashedPassage:
    if _HASH.fullmatch(written):
        length, opening, words, literals, *places = (int(number, 16) for number in written.split())
        if max(places, default=0) < length:
            return HashedPassage(length, opening, words, literals, tuple(places))
    raise InputError("Its 'hash' is not valid.")
