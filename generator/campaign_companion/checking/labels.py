"""Labels in YAML. Only a key hides anything there, so a label is a mistake with a fix."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import yaml

from campaign_widgets.reading.codec import given
from campaign_widgets.reading.errors import Path, Problem
from campaign_widgets.reading.words import quoted

from ..editions.marks import is_mark, is_our_key
from ..editions.parts import secret_parts
from ..editions.rules import is_public
from ..reading.campaign import Campaign, Source, WrittenCharacter
from ..reading.catalog import Place, set_and_places
from ..reading.faults import Fault
from ..reading.fields import mentions
from ..reading.labels import Label, in_name, in_passage, in_path, only_a_label
from ..reading.markdown.reader import read_prose
from ..reading.markdown.tree import FOOTNOTE

_ANSWER = "add `gm_only: true`, or `gm_only: false` if it is public"
_NAME = f"a name does not hide it; {_ANSWER}"
_COMMENT = "a comment hides nothing; write `gm_only: true` as a key, or remove the comment"
_IN_TEXT = (
    "a label or a comment hides nothing in here; move the secret to `gm_notes`, or list this in "
    "`gm_fields`, each indented as far as the `name` above"
)
_IN_CELL = 'a label or a comment hides nothing in a cell; move it to a column headed "GM notes"'
_IN_DOUBT = ". If it is no secret, add `gm_only: false`"
_YAML_COMMENT = re.compile(r"(?:^|(?<=\s))#(.*)", re.M)
_SETTING = re.compile(r"\W*([\w -]+?) *: *(\w*)")


def idle_labels(campaign: Campaign) -> Iterator[Fault]:
    for name, rule_set in campaign.rule_sets.items():
        source = campaign.sources[name]
        if rule_set.gm_only:
            continue
        yield from _file_name(source)
        places = set_and_places(rule_set)
        hides = {
            p.path: bool(p.secret or p.item.gm_notes or p.item.gm_fields)
            for p in places
            if p.path not in source.listed
        }
        yield from _in_comments(source, hides)
        for place in places:
            yield from (source.fault(p.under(*place.path)) for p in _in_item(place, source))
    for file in campaign.scenarios.values():
        if not (file.scenario.gm_only or campaign.rule_sets[file.scenario.rules].gm_only):
            yield from _file_name(file.source)
            yield from _in_comments(file.source, {})
            if not _answered(file.data):
                yield from map(file.source.fault, _in_scenario(file.data, ()))
    for _, together in groupby(campaign.characters.values(), lambda each: each.source.file):
        yield from _in_characters(list(together))


def _in_characters(together: list[WrittenCharacter]) -> Iterator[Fault]:
    """Those of one file."""
    source = together[0].source
    public = [each for each in together if not each.character.gm_only]
    if public:
        yield from _in_comments(source, {each.path: each.character.gm_only for each in together})
    unasked = [each for each in public if not _answered(_data_at(source, each.path))]
    if unasked:
        yield from _file_name(source)
    for each in unasked:
        if in_name(each.character.name):
            yield source.fault(Problem((*each.path, "name"), _NAME))


def _answered(data: Any) -> bool:
    return given(data, "gm_only") is not None


def _file_name(source: Source) -> Iterator[Fault]:
    if in_path(source.file) and not _answered(source.document.data):
        yield Fault(source.file, 1, f"a name or folder does not hide it; {_ANSWER}")


def _data_at(source: Source, path: Path) -> Any:
    data = source.document.data
    for step in path:
        inner = given(data, step) if isinstance(step, str) else data
        data = inner[step] if isinstance(step, int) and isinstance(inner, list) else inner
    return data


def _in_item(place: Place, source: Source) -> Iterator[Problem]:
    answered = _answered(_data_at(source, place.path))
    for path, kind, text in mentions(place.item):
        if kind == "name" and in_name(text) and is_public(place, path):
            if not answered or is_our_key(text):
                yield Problem(path, _name_cause(path, text))
        elif kind == "prose" and _labelled(text, answered) and is_public(place, path):
            listed = place.path in source.listed or (*place.path, *path[:2]) in source.listed
            cause = _IN_CELL if listed else _IN_TEXT
            yield Problem(path, cause if _labelled(text, answered=True) else cause + _IN_DOUBT)


def _name_cause(path: Path, name: str) -> str:
    if path == ("name",):
        return _NAME
    if path[0] in ("columns", "stats", "aliases") and not is_our_key(name):
        return f"players would see {quoted(name)}; list it in `gm_fields`, or add `gm_only: false`"
    return _IN_TEXT


def _labelled(prose: str, answered: bool) -> bool:
    if answered and only_a_label(prose):
        return False
    least = Label.SURE if answered else Label.DOUBTFUL
    parts = secret_parts(read_prose(prose), least)
    if "<" in prose:  # A rule shows HTML as typed, though a page would hide what it marks.
        parts |= secret_parts(read_prose(prose, "page"), least)
    return any(part.tag != FOOTNOTE or "no public" not in why for part, why in parts.items())


def _in_scenario(value: Any, path: Path) -> Iterator[Problem]:
    if isinstance(value, str):
        if in_name(value):
            yield Problem(path, _NAME)
    elif value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _in_scenario(item, (*path, key))


def _in_comments(source: Source, hides: Mapping[Path, bool]) -> Iterator[Fault]:
    """`hides` tells of each item whether it has a secret that a comment could be about."""
    text = source.document.text
    suspects = [found for found in _YAML_COMMENT.finditer(text) if _marks(found[1])]
    if not suspects:
        return
    scalars = [
        range(token.start_mark.index, token.end_mark.index)
        for token in yaml.scan(text, yaml.BaseLoader)
        if isinstance(token, yaml.ScalarToken) and token.start_mark and token.end_mark
    ]
    starts = sorted(((source.document.line(path), path) for path in hides), key=lambda p: p[0])
    for found in suspects:
        if any(found.start() in scalar for scalar in scalars):
            continue
        line = text.count("\n", 0, found.start()) + 1
        beside = text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip()
        owners = [path for start, path in starts if start <= line][-1:]
        if not beside:  # It may be about the item below it.
            owners += [path for start, path in starts if start == line + 1]
        if not any(hides[path] for path in owners):
            yield Fault(source.file, line, _COMMENT)


def _marks(comment: str) -> bool:
    setting = _SETTING.match(comment)
    return bool(in_passage(comment) == Label.SURE or (setting and is_mark(*setting.groups())))
