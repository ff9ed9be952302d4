"""The examples of the manual, by page and section."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(name, section=None):
    """The language and text of each. The section "" is what stands before the first heading."""
    text = next(page for page in PAGES if page.stem == name).read_text(encoding="utf-8")
    if section is not None:
        opening, *parts = re.split(r"(?m)^## (.*)\n", text)
        text = dict(zip(parts[::2], parts[1::2], strict=True))[section] if section else opening
    return re.findall(r"(?s)```(\w+)\n(.*?)```", text)


def blocks(name, language, section=None):
    found = [text for kind, text in examples(name, section) if kind == language]
    assert found, f"{name} has no {language} example"
    return found
