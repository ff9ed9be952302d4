"""The question about one link: that part of what holds there which may bear on it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache

from pacproof.tex.posing.question import Question, Said
from pacproof.tex.prose.entries import Entry, Link
from pacproof.tex.prose.frames import Held, View
from pacproof.tex.prose.notation import disputed, lasting, recalled
from pacproof.tex.prose.outsiders import leaves_out
from pacproof.tex.prose.relations import chain_of, is_placed, subject_of
from pacproof.tex.prose.sorts import Sorts, latex_of
from pacproof.tex.terms.habits import COUNTS, INDICES, Habits, Trait
from pacproof.tex.terms.stems import INDEXED, letter_of, mentioned
from pacproof.tex.terms.survey import shown_by

_MOST_SAID, _MOST_RESULTS = 30, 7
_USES: tuple[Trait, ...] = ("factor", "function")
_RULES_OUT: dict[str, tuple[Trait, ...]] = {
    "factor": ("function", "set"),
    "scalar": ("vector",),
    "divisor": ("matrix",),
}
_PLACED = re.compile(
    r"([^=<>]*?)(?:=[^,]*_\{?0\}?\s*,|"
    r"\\(notin|not\s*\\in|in)\b(?!\s*\\(mathbb|Delta|arg|operatorname)))"
)
_OF_AN_ORDER = re.compile(r"\s*\\?\w+\s*(=|\\in)\s*(\\Theta|\\[Oo]mega|[Oo])\s*(\\left)?\(")
"""As ``k = O(\\log n)``, which no single point can meet or break."""
_ONLY_FROM_ABOVE = re.compile(
    r"\\((var)?epsilon|eta|gamma|lambda|sigma) (<|\\le) ([1-9]|\\frac\{[1-9]\})[^-<>=]*"
)
"""It leaves the convention in place that the letter is positive."""
_MOMENT = re.compile(r"(\\mathbb\{E\}\[[^|]*\]|\\mathrm\{Var\}\([^|]*\)) = (.*)")
_ARGUMENT = re.compile(r"(\\left)?\((?=-|[^-+()]*\)(?!\^))")
_BOUND = re.compile(r"(?:sum|prod|max|min|sup|inf)\}?(?:\\limits)?\s*_\s*\{?\s*(\\?[A-Za-z]+)")
_RANDOM = ("X", "Y", "Z")
_MEASURE = re.compile(r"\\Pr\b|Var|\\math\w+\s*\{?\s*[EP]\b|\b[EP]\s*(\\left)?[\[(]")


def asked(
    link: Link, view: View, annotations: Sequence[Entry], sorts: Sorts, log_base: str | None
) -> tuple[Question, list[Entry]]:
    """With the entry behind each thing that is said."""
    written = link.written
    latex = latex_of(written.left, written.relation, written.right)
    is_equation = written.relation == "=="
    held = list(_standing(view, annotations, is_equation))
    again = recalled(view.held, mentioned(latex)) if is_equation else set()
    again &= {h.entry for h in held if not h.firm}
    live = {h.entry for h in view.held if h.firm or h.entry.is_case} & {h.entry for h in held}
    live.update(view.cited)
    stems = _wider(mentioned(latex))
    # What was shown in a case, or for one value of a letter, is of no use after that.
    current = [
        h
        for h in held
        if all(c in live for c in h.entry.conditions if c.is_case or c.role == "definition")
    ]
    results = _results(current, view.cited, stems, link)
    chosen = _bearing(held, stems.union(*(entry.stems for entry in results[-3:])), stems)
    said, entries = [], []
    lapsed_ones = {h for h in view.held if h.entry.naming and h.entry not in view.cited}
    for entry, firm in [*chosen, *(Held(entry, True) for entry in results)]:
        # A condition on a general letter is needed at each point, even if the letter meets it.
        lapsed = [
            c.latex
            for c in entry.conditions
            if (c.general and c.span == "sentence" and c.subject in entry.stems - INDICES)
            or (c not in live and c.latex not in {h.entry.latex for h in held if h.firm})
        ]
        guards = (*entry.guards, *filter(_is_condition, lapsed))
        sets = (*entry.sets, *(c for c in lapsed if is_placed(c) and not _is_condition(c)))
        general = (
            entry.general
            if not (entry.anew and entry.role == "hypothesis" and entry.span == "sentence")
            else ()
        )
        if entry.role == "definition":  # as x_{n+1} = x_n may be, beside a sum up to n
            general = tuple(x for x in general if not _is_past_the_end(x, entry, latex))
            general = tuple(x for x in general if x not in COUNTS or x in entry.sides[0].split())
        elif entry.is_supposed and entry.assumption < 0 and not _is_sign(entry.latex):
            general = tuple(x for x in general if not _is_at_the_next(x, entry, latex))
        said.append(
            Said(
                entry.latex,
                entry.role,
                guards,
                general,
                firm and not leaves_out(entry, held, latex),
                entry.sure,
                entry in view.cited,
                len(entry.links) > 1,
                entry.is_optimum,
                entry.role == "definition" and Held(entry, False) in lapsed_ones,
                entry.ranges,
                entry in again,
                sets,
            )
        )
        entries.append(entry)
    spoken = stems.union(
        *(entry.stems for entry in entries), *(mentioned(g) for x in said for g in x.guards)
    )
    told: defaultdict[str, set[Trait]] = defaultdict(set)
    own = shown_by(latex)
    for entry, firm in held:
        for stem, traits in shown_by(entry.latex).items() if entry.annotated else ():
            told[stem].update(trait for trait in _USES if trait in traits)
        if firm and (moment := _MOMENT.fullmatch(entry.latex)):
            for stem in mentioned(moment[2]) - {entry.subject}:
                told[stem].add("fixed")
        if firm and (member := _PLACED.match(entry.latex)):
            told[subject_of(member[1])].add("placed")
        if entry.subject in spoken:
            outdated = frozenset() if firm else _against(own.get(entry.subject, set()))
            told[entry.subject] |= entry.traits - outdated
            if entry.latex and entry.role == "hypothesis" and (firm or entry.anew):
                told[entry.subject] |= (_traits(entry) - outdated) - (
                    set() if firm or not _is_customary(entry.latex) else {"bounded"}
                )
            elif entry.latex and entry.role == "definition" and firm:
                told[entry.subject].add("bounded")
    for stem in (x for x in told if "factor" in told[x] and _may_be_applied(x, latex)):
        told[stem].discard("factor")  # G > 0 may be said of a function
    base = view.log_base if log_base is None else log_base
    habits = sorts.habits(link.part, latex, spoken, told, base)
    habits = habits.giving(_derived(entries, habits) & spoken, "derived")
    asserted = link.asserted and not link.is_obscure and disputed(view.held).isdisjoint(stems)
    is_hazy = link.is_hazy or any(
        _OF_AN_ORDER.match(x.latex) and subject_of(x.latex) in mentioned(latex) for x in said
    )
    return Question(
        written.left, written.relation, written.right, tuple(said), habits, asserted,
        is_in_a_chain=link.is_in_a_chain, is_inline=link.inline, is_hazy=is_hazy,
        is_clouded=link.is_clouded, is_against_its_chain=link.is_against_its_chain,
    ), entries  # fmt: skip


def _against(shown: Set[str]) -> frozenset[Trait]:
    """The traits from an earlier part that a letter has lost, if a link shows these."""
    return frozenset(lost for trait in shown for lost in _RULES_OUT.get(trait, ()))


def _is_past_the_end(letter: str, entry: Entry, latex: str) -> bool:
    is_limit = letter in "nm" and re.search(rf"\^\s*\{{?\s*{letter}\b", latex)
    return bool(is_limit) and f"{letter} + 1" in entry.sides[0]


def _is_at_the_next(letter: str, entry: Entry, latex: str) -> bool:
    """As a step of an induction is: what is supposed of t is then to be shown of t + 1."""
    following = re.compile(rf"(?<![A-Za-z]){re.escape(letter)}\s*\+\s*1\b")
    is_shifted = following.search(latex) and not following.search(entry.latex)
    return letter in entry.unquantified and bool(is_shifted)


def _may_be_applied(stem: str, latex: str) -> bool:
    """As in ``G(u/2)`` and ``G(-u)``, but not in ``n(1 - p)`` or ``m(x/2)^2``."""
    return any(latex[: x.start()].rstrip().endswith(stem) for x in _ARGUMENT.finditer(latex))


def _derived(entries: Sequence[Entry], habits: Habits) -> set[str]:
    """The names that are defined by something random, other than through its mean."""
    found: set[str] = set()
    for entry in (e for e in [*entries, *entries] if e.role == "definition"):
        others = entry.stems - {entry.subject}
        if not _MEASURE.search(entry.latex) and any(
            x in found or habits.has(x, "random", "averaged", "derived") or letter_of(x) in _RANDOM
            for x in others
        ):
            found.add(entry.subject)
    return found


def _wider(stems: frozenset[str]) -> frozenset[str]:
    """A vector goes with its coordinates."""
    return stems | {stem.removesuffix(INDEXED) for stem in stems}


def _standing(view: View, annotations: Sequence[Entry], is_equation: bool) -> Iterator[Held]:
    """What is held, less what was said of a letter before it was given anew. The latest first."""
    yield from (Held(entry, True) for entry in annotations)
    defined = {entry.subject for entry in annotations if entry.role == "definition"}
    anew: dict[str, Entry] = {}
    spoken: dict[str, int] = {}
    stale: dict[str, tuple[int, int]] = {}
    cited = {*view.cited}
    invoked = any(entry.assumption >= 0 for entry in cited)
    held = {h.entry for h in view.held}
    notation = lasting(view.held, is_equation)
    named: dict[str, Entry] = {}
    found: dict[Entry, bool] = {}
    for entry, firm in reversed(
        [*(Held(e, e.firm) for e in view.cited if e not in held and e.role != "result"), *view.held]
    ):
        if entry in found or (firm and entry.role == "result"):
            found.setdefault(entry, firm)
            continue
        firm = firm or entry in notation
        firm = (firm or (entry in cited and entry.firm and entry.span != "sentence")) and not (
            invoked and entry.assumption >= 0 and entry not in cited
        )
        later = anew.get(entry.subject)
        if entry.witnesses and any(
            x in anew and anew[x].sentence != entry.sentence
            for x in entry.witnesses & entry.stems - {entry.subject}
        ):
            continue
        if firm and entry.role == "hypothesis" and entry.latex:
            firm = not _has_a_new_letter(entry, anew)
        if entry.subject in defined and entry.role == "definition":
            continue
        if entry.role == "definition" and firm:  # as p_0 is, with no word of the other p_i
            again = named.setdefault(entry.sides[0], entry)
            if again.sentence != entry.sentence and not entry.anew:
                if again.sides != entry.sides:
                    stale.setdefault(entry.subject, (entry.sentence, again.sentence))
                continue
        if later and later.sentence != entry.sentence and entry.role != "result":
            if entry.role == "definition" and entry.anew and entry.latex != later.latex:
                stale.setdefault(entry.subject, (entry.sentence, later.sentence))
            if _is_sign(entry.latex) and _is_upper_bound(later.latex):
                found[entry] = firm
                continue
            replaces = later.role != "definition" or entry.role == "definition"
            if replaces and (entry.latex or later.span != "sentence"):
                continue
            firm = firm and not entry.latex
        if not firm and entry.latex and spoken.get(entry.subject, entry.sentence) != entry.sentence:
            continue
        if entry.subject and entry.latex and firm:
            spoken.setdefault(entry.subject, entry.sentence)
        if entry.anew and (firm or entry.span != "sentence"):
            anew.setdefault(entry.subject, entry)
        found[entry] = firm
    for entry, firm in found.items():
        # What was shown for one value of a letter says nothing of the next.
        if stale.keys().isdisjoint(entry.stems) or not any(
            stale[stem][0] <= entry.sentence < stale[stem][1] for stem in stale.keys() & entry.stems
        ):
            yield Held(entry, firm)


def _has_a_new_letter(hypothesis: Entry, anew: Mapping[str, Entry]) -> bool:
    """As ``|x| < 1`` has after "for every real x", though x is not its subject."""
    later = [
        stem
        for stem in (anew.keys() & hypothesis.stems) - INDICES - {hypothesis.subject}
        if anew[stem].role == "hypothesis" and anew[stem].sentence != hypothesis.sentence
    ]
    bound = _BOUND.findall(hypothesis.latex) if later else []
    return not set(later) <= {*map(subject_of, (*hypothesis.general, *bound))}


def _is_customary(latex: str) -> bool:
    """Whether a range that has lapsed was no wider than a convention's."""
    return bool(
        re.fullmatch(
            r"[^<>=]*(>\s*0|(>|\\ge\w*)\s*[1-9]|\\in\s*(\\left)?\(\s*0\s*,.*)|0\s*<.*", latex
        )
    )


@lru_cache(maxsize=1024)
def _is_sign(latex: str) -> bool:
    return bool(re.fullmatch(r"[^<>=]*(>|\\ge\w*)\s*0", latex))


@lru_cache(maxsize=1024)
def _is_upper_bound(latex: str) -> bool:
    chain = chain_of(latex)
    return (
        len(chain) == 1
        and chain[0].sign[0] == "<"
        and subject_of(chain[0].left) == subject_of(latex)
    )


def _results(
    held: Sequence[Held], cited: Sequence[Entry], stems: frozenset[str], link: Link
) -> list[Entry]:
    """Those that are cited, and the latest that are most about the same things. The best last."""
    telling = stems - INDICES
    ranked = []
    for age, entry in enumerate(h.entry for h in held if h.entry.role == "result"):
        own = entry.stems - INDICES
        if shared := len(own & telling):
            ranked.append(
                (shared / len(own) + shared / len(telling) / 2 + 1 / (2 + age), age, entry)
            )
    best = [entry for *_, entry in sorted(ranked, key=lambda each: (-each[0], each[1]))]
    named = [entry for entry in cited if entry.role == "result"]
    found = [entry for entry in dict.fromkeys([*named, *best]) if link not in entry.links]
    return found[:_MOST_RESULTS][::-1]


def _bearing(held: Sequence[Held], stems: frozenset[str], own: frozenset[str]) -> list[Held]:
    """The definitions behind these symbols, and the hypotheses that are about any of them."""
    said = [h for h in held if h.entry.latex and h.entry.role != "result"]
    definitions = [h for h in said if h.entry.role == "definition"]
    about = [(h, h.entry.subject, h.entry.stems) for h in said]
    chosen: dict[Held, None] = {}
    for reach in (own, stems):
        for _ in range(3):
            found = [h for h in definitions if h.entry.subject in reach and h not in chosen]
            chosen |= dict.fromkeys(found)
            reach = reach.union(*(h.entry.stems for h in found))
        for _ in range(2):
            telling = reach - INDICES
            found = [
                h
                for h, subject, theirs in about
                if subject in reach
                or theirs <= reach
                or (not telling.isdisjoint(theirs) and (theirs & telling) - {*h.entry.general})
            ]
            chosen |= dict.fromkeys(
                sorted(found, key=lambda h: (not h.firm, not h.entry.stems <= reach))
            )
            ends = (
                mentioned(x) - INDICES | mentioned(x) & COUNTS
                for h in found
                for x in h.entry.ranges
            )
            reach = reach.union(
                *ends,
                *(
                    h.entry.stems
                    for h in found
                    if h.firm and h.entry.role == "hypothesis" and len(h.entry.stems) < 4
                ),
            )
    kept = {*list(chosen)[:_MOST_SAID]}
    return [h for h in reversed(said) if h in kept]


def _traits(entry: Entry) -> set[Trait]:
    shown = shown_by(entry.latex).get(entry.subject, set())
    found: set[Trait] = {x for x in shown if x in ("matrix", "vector", "integer", "set")}
    if r"\sim" in entry.latex:
        found.add("random")
    if _ONLY_FROM_ABOVE.fullmatch(entry.latex):
        return found
    if "integer" not in found or any(sign in entry.latex for sign in ("<", ">", r"\le", r"\ge")):
        found.add("bounded")
    return found


def _is_condition(latex: str) -> bool:
    """That a point lies in a set is no formula that could be proved."""
    return (
        r"\in" not in latex.replace(r"\inf", "").replace(r"\int", "")
        or "," in latex.partition(r"\in")[2]
    )
