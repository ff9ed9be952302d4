import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver
from pacproof.vc.certificates.dimension import chained, line_chambers


def test_neighbouring_copies_share_one_point():
    assert chained([(0, 1, 2)], 2) == [(0, 1, 2), (2, 3, 4)]


@pytest.mark.parametrize("last", [fmpq(2), fmpq(5, 2), fmpq(3)], ids=str)
def test_a_point_on_the_wall_of_its_chamber_or_beyond_is_refused(monkeypatch, last):
    monkeypatch.setattr(solver, "check", lambda *query: ("sat", [fmpq(0), fmpq(1), last]))
    with pytest.raises(Refused, match="outside its chamber"):
        line_chambers(3)
