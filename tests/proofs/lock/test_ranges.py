"""A range is data. Its words are printed from that, and a released lock's words lead back to it."""

import pytest

from pacproof import Theorem, exhaustion
from pacproof.proofs.lock.file import Claim, Locked, lock_text, read_lock
from pacproof.proofs.lock.migration import boxes_from_words
from pacproof.proofs.lock.ranges import includes
from pacproof.proofs.model.extents import Sampled, exhausted
from pacproof.theories.finite.extent import CaseBox, Span
from pacproof.vc.certificates.extents import (
    Embeddings,
    Labelings,
    Sizes,
    SmallClasses,
    TripletCounts,
)


def tried(*hypotheses):
    t = Theorem("Test")
    t.let(n="int", k="int", x="real")
    t.given(*hypotheses)
    return exhausted(t.have("n + k < 99", by=exhaustion("n", "k")), t.proof)


def grid(**axes):
    t = Theorem("Test")
    t.let(N="int", p="real", q="real")
    return Sampled(t.argued(" + ".join(axes) + " > 0", why="Clear.", evidence=axes).trust.evidence)


def embeddings(pairs, *powers):
    return Embeddings(frozenset(pairs), powers)


TRIANGLE = [(n, d) for n in range(6) for d in range(2, n)]
RELEASED = {
    "3 <= N <= 5": Sizes((3, 4, 5)),
    "N = 3, 5": Sizes((3, 5)),
    "k = 3 at N = 3, k = 6 at N = 4": TripletCounts({3: 3, 4: 6}),
    "2 <= d < N <= 5 and p = 1/2, 1": embeddings(TRIANGLE, "1/2", "1"),
    "d = 1 with 3 <= N <= 4; d = 3 with N = 4, 6 and p = 2": embeddings(
        [(3, 1), (4, 1), (4, 3), (6, 3)], "2"
    ),
    "nonempty classes on n points, 1 <= n <= 2": SmallClasses(2, ()),
    "nonempty classes on n points, 1 <= n <= 4, 0 <= m <= n": SmallClasses(4, ("m",)),
    "the labelings of any set of size 2": Labelings(every=2),
    "the labelings of one set of size 0": Labelings(one=0),
    "the labelings of one set of size 3, and of any set of size 4": Labelings(3, 4),
    "N = 9, 10 and p = 1/2, 3/4 and q = 1": grid(N=[10, 9], p=["1/2", "3/4"], q=[1]),
    "-2 <= k <= n and k != 2 and 9 > n": tried("-2 <= k <= n", "k != 2", "9 > n"),
    "0 <= n < x < 9 and k == 1": tried("0 <= n < x < 9", "k == 1"),
    "n == 1 or n == 2": tried("n == 1 or n == 2"),
}


def migrated(words, today):
    return boxes_from_words(words, {name for box in today.boxes for name in box.values})


@pytest.mark.parametrize(("words", "extent"), RELEASED.items(), ids=RELEASED)
def test_released_words_are_printed_and_lead_back_to_the_same_cases(words, extent):
    assert str(extent) == words
    assert includes(extent.boxes, migrated(words, extent))
    assert includes(migrated(words, extent), extent.boxes)


def test_the_lock_gives_back_the_data(tmp_path):
    steps = {words: Claim("A", range=words, extent=e.boxes) for words, e in RELEASED.items()}
    (tmp_path / "lock").write_text(lock_text({"t": Locked({}, (), (), (), (*steps.values(),), ())}))
    assert {step.range: step for step in read_lock(str(tmp_path / "lock"))["t"].steps} == steps


@pytest.mark.parametrize(
    ("wide", "narrow"),
    [
        (Sizes((3, 4, 5, 7)), Sizes((3, 4, 5))),
        (TripletCounts({3: 3, 4: 6}), TripletCounts({4: 6})),
        (embeddings(TRIANGLE, "1", "2"), embeddings([(3, 2), (5, 2), (4, 3)], "2")),
        (grid(N=[149, 200], p=["1/2", "3/4"]), grid(N=[149], p=["1/2", "3/4"])),
        (SmallClasses(4, ("m",)), SmallClasses(3, ("m",))),
        (tried("0 <= k <= n", "n < 9"), tried("0 <= k <= n", "k != 2", "n <= 8")),
        (tried("0 <= k <= n < 9"), tried("0 <= k <= n < 9 and (k == 1 or k == 2)")),
    ],
    ids=str,
)
def test_ranges_are_ordered_alike_in_a_new_lock_and_a_released_one(wide, narrow):
    assert includes(wide.boxes, narrow.boxes)
    assert includes(wide.boxes, migrated(str(narrow), wide))
    assert not includes(narrow.boxes, wide.boxes)
    assert not includes(narrow.boxes, migrated(str(wide), narrow))


def test_only_a_bound_on_an_integer_is_rounded():
    assert tried("0 < n < x < 9").boxes == (CaseBox({"n": Span(1)}, frozenset({"n < x", "x < 9"})),)


@pytest.mark.parametrize("words", ["some cases", "the labelings of none", "N = ", "; "])
def test_words_that_are_not_understood_lie_in_no_range(words):
    assert not includes(Sizes((3, 4)).boxes, boxes_from_words(words, {"N"}))
