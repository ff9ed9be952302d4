"""Reading scopes on demand, and out of order, changes no verdict."""

from contextlib import closing

import pytest

from pacproof.lemmas import library
from pacproof.lsp.nearest_first import NearestFirst
from pacproof.proofs.checking.run import check_with
from pacproof.proofs.model.place import Place
from pacproof.runtime.pool import Inline
from pacproof.runtime.schedule import Schedule
from pacproof.tex.document import read_document
from pacproof.tex.loading import load_document
from pacproof.tex.theorems import Scopes

PAPER = r"""\newtheorem{lemma}{Lemma}
\begin{lemma}\label{a} Let $x > 1$. Then
\[ \Pr[A] \le 1/x. \]
\end{lemma}
\begin{lemma}\label{b} Let $x > 1$. By Lemma~\ref{a},
\[ 2\Pr[A] \le 2/x. \]
\end{lemma}
\begin{lemma} Let $x > 1$. By Lemma~\ref{b},
\[ 6\Pr[A] \le 6/x
   \le 6. \]
\end{lemma}
"""


def gist(found):
    return found.step.place.line, found.verdict, found.suspect, tuple(found.rests_on)


@pytest.mark.parametrize("line", [3, 6, 9, 10])
def test_the_nearest_link_comes_first_and_each_report_is_that_of_a_whole_check(tmp_path, line):
    (tmp_path / "a.tex").write_text(PAPER)
    path = str((tmp_path / "a.tex").resolve())
    whole = check_with(Inline(60), load_document(path)[0], library)
    expected = [gist(found) for result in whole for found in result.steps]
    assert [bool(rests_on) for *_, rests_on in expected] == [False, True, True, False]
    told = []
    with closing(Schedule(Inline(60))) as schedule:
        scopes, edit = Scopes(read_document(path), path), Place(path, line)
        NearestFirst(schedule, scopes, edit, lambda x: told.extend(map(gist, x.results))).check()
    assert told[0][0] == line
    assert set(told) == set(expected)
