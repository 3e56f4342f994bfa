"""`${NAME}` and `${NAME:-DEFAULT}` in a spec."""

import re
from collections.abc import Mapping

from sceneparse.errors import Place, UserError

CLASSES = "CLASSES"

_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}\n]*))?\}")
_CODE = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^#])*""")


def _code_and_comment(line: str) -> tuple[str, str]:
    end = code.end() if (code := _CODE.match(line)) else 0
    return line[:end], line[end:]


def names_in(text: str) -> set[str]:
    return {name for line in text.split("\n") for name, _ in _VARIABLE.findall(_code_and_comment(line)[0])}


def fill(text: str, values: Mapping[str, str], file: str) -> str:
    """Replaces the variables outside comments. Every line stays where it was."""

    def value(match: re.Match[str]) -> str:
        name, default = match.groups()
        if name in values or default is not None:
            return values.get(name, default)
        raise UserError(
            f"${{{name}}} has no value. Pass --var {name}=VALUE, or write a default: ${{{name}:-VALUE}}.",
            Place(file, len(lines) + 1),
        )

    lines: list[str] = []
    for line in text.split("\n"):
        code, comment = _code_and_comment(line)
        lines.append(_VARIABLE.sub(value, code) + comment)
    return "\n".join(lines)
