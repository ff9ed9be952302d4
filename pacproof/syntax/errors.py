"""The one error that a bad formula raises."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pacproof.controls import printable_lines

if TYPE_CHECKING:
    from pacproof.syntax.tree import Syntax

_WIDTH = 76


class FormulaError(ValueError):
    """`text` cannot be read, because of `cause`, at the 0-based offset `position`."""

    def __init__(self, cause: str, text: str = "", position: int = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.text = text
        self.position = position

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.text, self.position)

    def __str__(self) -> str:
        return printable_lines(f"{self.cause}\n{self.caret()}" if self.text else self.cause)

    def caret(self) -> str:
        """Two lines: the text, cut down to the part that matters, and a ``^`` under the place."""
        start = max(0, min(self.position - _WIDTH // 2, len(self.text) - _WIDTH))
        before = "..." if start else ""
        after = "..." if start + _WIDTH < len(self.text) else ""
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : start + _WIDTH])
        return f"{before}{shown}{after}\n{' ' * (len(before) + self.position - start)}^"


def refusal(cause: str, node: Syntax) -> FormulaError:
    """An error that points at `node`."""
    if node.source:
        return FormulaError(cause, node.source, node.position)
    return FormulaError(cause, str(node))
