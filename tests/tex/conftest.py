import pytest

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check_with
from pacproof.proofs.model.results import is_inline
from pacproof.runtime.pool import Inline
from pacproof.tex.loading import load_document


@pytest.fixture
def links(tmp_path):
    """The result for each link of one section. Semicolons divide its annotations."""

    def run(annotations, *displays):
        lines = [f"% pacproof: {line}" for line in annotations.split("; ") if line]
        lines += [rf"\[ {display} \]" for display in displays]
        head = [r"\documentclass{article}", r"\begin{document}", r"\section{One}"]
        (tmp_path / "paper.tex").write_text("\n".join([*head, *lines, r"\end{document}"]))
        proofs, _ = load_document(str(tmp_path / "paper.tex"))
        [result] = check_with(Inline(20), proofs, library)
        return result.steps

    return run


@pytest.fixture
def text(tmp_path):
    """The result for each displayed link of an article with this body."""

    def run(body, seconds=20):
        head = r"\documentclass{article}\newtheorem{assumption}{Assumption}"
        path = tmp_path / "paper.tex"
        path.write_text("\n".join([head, r"\begin{document}", body, r"\end{document}"]))
        proofs, _ = load_document(str(path))
        results = check_with(Inline(seconds), proofs, library)
        steps = [x for result in results for x in result.steps]
        return [result for result in steps if not is_inline(result.step)]

    return run
