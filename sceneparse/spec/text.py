"""Reads protobuf text, and words protobuf's complaints for people."""

import json
import re
from pathlib import Path

from google.protobuf import descriptor_pool, text_format
from google.protobuf.message import Message

from sceneparse.errors import Place, UserError, suggest
from sceneparse.spec.outline import Outline

MOST_SPEC_BYTES = 2_000_000

_LAYER = ("layer", "layers")


def read_text(path: Path, strict: bool = False) -> str:
    """Unless `strict`, other encodings pass: old specs have comments in many, and only those suffer."""
    with path.open("rb") as file:
        text = path.read_text(json.detect_encoding(file.read(4)), errors="replace")
    if "\0" in text:
        raise UserError("this is binary, not text. Save it as UTF-8.", Place(str(path), 1))
    if strict and (at := text.find("\ufffd")) >= 0:
        raise UserError(
            "this is not UTF-8 text. Save it as UTF-8.", Place(str(path), text.count("\n", 0, at) + 1)
        )
    return text


def read_spec(path: Path) -> str:
    if (size := path.stat().st_size) > MOST_SPEC_BYTES:
        problem = f"it is {size / 1e6:,.1f} MB, and the limit for a spec is {MOST_SPEC_BYTES // 10**6} MB."
        raise UserError(f"{problem} Check that it is the .prototxt.", path)
    return read_text(path)


def parse_into(message: Message, text: str, outline: Outline, file: str) -> None:
    try:
        text_format.Parse(text, message)
    except text_format.ParseError as error:
        lines = text.rstrip().split("\n")
        line = min(error.GetLine() or len(lines), len(lines))
        holders = outline.around(line)
        layer = next((held.text_of("name") for held in reversed(holders) if held.name in _LAYER), None)
        advice = explain(error, lines[line - 1])
        unclosed = holders and holders[0].last_line is None
        if unclosed and (culprit := _unclosed(holders, advice, line == len(lines))):
            advice = f'the "{{" of this {culprit.name} is never closed. Add the missing "}}".'
            line, layer = culprit.line, culprit.text_of("name") if culprit.name in _LAYER else layer
        raise UserError(advice, Place(file, line, layer)) from None


def _unclosed(holders: list[Outline], advice: str, at_end: bool) -> Outline | None:
    """A missing brace shows only later: as a layer inside a layer, or at the end of the file."""
    if not (at_end or re.match(r'"(layers?|block)" is not', advice)):
        return None
    return next((held for held in holders if held.name in _LAYER), holders[0])


def explain(error: text_format.ParseError, line: str) -> str:
    problem = re.sub(r"^\d+(:\d+)? : ('.*': )?", "", str(error))
    pool = descriptor_pool.Default()
    if re.search("[\u2018\u2019\u201c\u201d]", line.partition("#")[0]):
        return 'this line has curly quotes. Use straight ones: "like this".'
    if found := re.search(r":\s*(-?\d+),(\d[\w-]*)", line.partition("#")[0]):
        return f"{found[1]},{found[2]} has a comma. Write a decimal point, or no separator."
    if found := re.match(r'Message type "(.+)" has no field named "(.+)"', problem):
        owner, name = pool.FindMessageTypeByName(found[1]), found[2]
        nested = [
            field.name
            for field in owner.fields
            if field.message_type and name in field.message_type.fields_by_name and name not in _LAYER
        ]
        advice = (
            f"It belongs inside {' or '.join(nested)}." if nested else suggest(name, owner.fields_by_name)
        )
        if name.endswith("net_param"):
            advice = "A net cannot be written inside a solver here. Move it to a file, and name that."
        return f'"{name}" is not a field of {owner.name}. {advice}'
    if found := re.match(r'Enum type "(.+)" has no value named (.+)\.', problem):
        choices = pool.FindEnumTypeByName(found[1]).values_by_name
        quotes = " Write it without quotes." if found[2][0] in "\"'" else ""
        return f"{found[2]} is not a choice here. {suggest(found[2].strip(chr(34)), choices)}{quotes}"
    if found := re.search(r'should not have multiple "(.+)" fields', problem):
        return f'"{found[1]}" is given twice. Keep one.'
    if found := re.match(r"Expected string but found: '(.*)'", problem):
        return f'text needs quotes. Write "{found[1]}".'
    if found := re.match(r"Couldn't parse (integer|float): (.*)", problem):
        kind = "whole number" if found[1] == "integer" else "number"
        return f"{found[2]} is not a {kind}. Write one in digits, without quotes."
    if found := re.match(r"Value out of range: (.*)", problem):
        return f"{found[1]} is out of range. Sizes and counts are whole numbers from 0 up."
    advice = f"Fields read `name: value` or `name {{ ... }}`; this line is `{line.strip()}`."
    return f"{problem.rstrip('.')}. {advice}"
