"""The line of every field in a text, which protobuf forgets once it has parsed it."""

from dataclasses import dataclass, field

from google.protobuf.text_format import Tokenizer

_CLOSERS = {"{": "}", "<": ">"}


@dataclass(eq=False)
class Outline:
    """One occurrence of a field. Built from any text, however broken, to explain parse errors too."""

    name: str
    line: int
    value: str = ""
    fields: list[Outline] = field(default_factory=list)
    last_line: int | None = None  # of a message's closing brace

    def all(self, name: str) -> list[Outline]:
        return [child for child in self.fields if child.name == name]

    def line_of(self, *path: str | int) -> int:
        """The line of the deepest part of `path` that was written. A number picks a repetition."""
        found = [self]
        for step in path:
            inner = found[step : step + 1] if isinstance(step, int) else found[0].all(step)
            if not inner:
                break
            found = inner
        return found[0].line

    def text_of(self, name: str) -> str | None:
        return next((child.value.strip("\"'") for child in self.all(name)), None)

    def around(self, line: int) -> list[Outline]:
        """The messages that hold a line, outermost first."""
        for child in reversed(self.fields):
            if child.value in _CLOSERS and child.line <= line <= (child.last_line or line):
                return [child, *child.around(line)]
        return []


def outline_of(text: str) -> Outline:
    tokens = Tokenizer(text.split("\n"))
    stack = [Outline("", 1)]
    name, name_line, in_list = "", 1, False
    awaits_value = False
    while not tokens.AtEnd():
        token, line = tokens.token, tokens.ParseError("").GetLine() or 1  # type: ignore[arg-type]
        tokens.NextToken()
        if token in _CLOSERS.values():
            if len(stack) > 1:
                closed = stack.pop()
                closed.last_line, name = line, closed.name
            awaits_value = False
        elif token in "[]":
            in_list = awaits_value = token == "["
        elif token in ":,;":
            awaits_value = token == ":" or in_list
        elif token in _CLOSERS or awaits_value:
            child = Outline(name, line if in_list else name_line, token)
            stack[-1].fields.append(child)
            if token in _CLOSERS:
                stack.append(child)
                in_list = False
            awaits_value = False
        else:
            name, name_line = token, line
    return stack[0]
