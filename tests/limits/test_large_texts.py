"""What would take quadratic time is refused, or passed over."""

import json
import zipfile

import pytest

from benchmarks import forgeries
from pacproof import FormulaError, TheoremError
from pacproof.kernel.derivation import RULES
from pacproof.syntax import scope
from pacproof.tex import finding
from pacproof.tex.loading import load_document
from pacproof.tex.prose.sentences import MAX_FORMULAS


def document(body):
    return rf"\documentclass{{article}}\begin{{document}}{body} \[ x \ge 0 \]\end{{document}}"


def test_a_sentence_that_is_too_long_gives_no_hypothesis(tmp_path):
    path = tmp_path / "paper.tex"
    path.write_text(document("Let " + "$x > 0$, " * (MAX_FORMULAS + 1) + "and then."))
    [proof], _ = load_document(str(path))
    assert not any(said.firm for said in proof.steps[-1].reading.question.said)


def test_lists_nest_only_so_deeply(tmp_path):
    path = tmp_path / "paper.tex"
    path.write_text(document(r"\begin{itemize}" * 2000))
    with pytest.raises(TheoremError, match="environments are open"):
        load_document(str(path))


def test_an_archive_holds_only_so_many_documents(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "MAX_DOCUMENTS", 2)
    with zipfile.ZipFile(tmp_path / "paper.zip", "w") as archive:
        for name in "abc":
            archive.writestr(f"{name}.tex", document(""))
    with pytest.raises(TheoremError, match="more than 2 documents"):
        finding.papers_in(str(tmp_path / "paper.zip"))


def test_a_family_follows_only_so_many_names(monkeypatch):
    monkeypatch.setattr(scope, "MAX_NAMES", 2)
    names = scope.Scope()
    names.declare_all({"x": "real", "X": "random", "Y": "random", "Z": "random"})
    with pytest.raises(FormulaError, match="at most 2 names"):
        names.declare("U(i)", "random")


def test_the_fuzzer_has_a_certificate_for_each_rule():
    lines = (line for text in forgeries.examples() for line in text.splitlines())
    used = {json.loads(line[6:])[0] for line in lines if line.startswith("infer ")}
    assert RULES.keys() - used == set()
