"""What a theorem has lost since it was locked. Claims are matched by their words, not by ids.

A name means something else when its kind or definition changes, or when it gains or loses a
declaration. An assumption is assumed for more values when it loses a condition of its blocks, or a
hypothesis with which it shares a name, directly or through other hypotheses. Nothing is lost if
what remains plainly implies what was dropped, as ``n >= 100`` implies ``n >= 1``.

Any scope of a paper that has lost nothing of an entry answers for it, so renumbering is no
regression. A quantity from `share` is not told from one of the theorem's own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from pacproof.proofs.loading.finding import bundled
from pacproof.proofs.loading.theorem_files import load_file
from pacproof.proofs.lock.file import Claim, Locked
from pacproof.proofs.lock.locked_text import bearing_on, by_name, follows, names_behind
from pacproof.proofs.lock.migration import boxes_from_words
from pacproof.proofs.lock.ranges import includes
from pacproof.proofs.lock.snapshot import declaration_place, declarations, spans
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof
from pacproof.syntax.tree import UNRESERVED
from pacproof.theories.asymptotics.symbols import ORDERS

RegressionKind: TypeAlias = Literal[
    "statement changed",
    "hypothesis added",
    "now assumed",
    "assumption added",
    "range shrunk",
    "erratum gone",
    "theorem gone",
]
EntryOf: TypeAlias = Callable[[str], Locked | None]
"""What the lock has for a theorem file."""
_Loss: TypeAlias = tuple[RegressionKind, Place | None, str]


@dataclass(frozen=True)
class Regression:
    theorem: str
    """Its key in the lock."""
    kind: RegressionKind
    place: Place
    message: str


def regressions(
    key: str, proof: Proof, old: Locked, new: Locked, entry_of: EntryOf
) -> list[Regression]:
    """`new` is the snapshot of `proof`. What is gone is placed at the theorem's first line."""
    losses = [*_statement(proof, old, new), *_assumptions(old, new, entry_of), *_ranges(old, new)]
    errata = list(new.errata)
    for erratum in old.errata:
        kept = next(
            (e for e in errata if e.claim == erratum.claim and not _change(erratum, e)), None
        )
        if kept:
            errata.remove(kept)
        elif now := next((e for e in errata if e.claim == erratum.claim), None):
            losses.append(("erratum gone", now.place, f"{_words(now)} ({_change(erratum, now)})"))
        else:
            losses.append(("erratum gone", None, _words(erratum)))
    found = (Regression(key, kind, place or proof.place, text) for kind, place, text in losses)
    return sorted(found, key=lambda regression: regression.place.line)


def _statement(proof: Proof, old: Locked, new: Locked) -> Iterator[_Loss]:
    still_said = spans(proof) if proof.draft else set()
    for name, text in _meanings_changed(proof, old, new, still_said).items():
        yield "statement changed", declaration_place(proof, name), text
    given = {hypothesis.claim for hypothesis in old.hypotheses}
    dropped = sorted(given - {hypothesis.claim for hypothesis in new.hypotheses})
    instead = f", in place of {' and '.join(dropped)}" if dropped else ""
    for hypothesis in new.hypotheses:
        if hypothesis.claim not in given:
            yield "hypothesis added", hypothesis.place, hypothesis.claim + instead
    fresh = [c for c in new.conclusions if all(c.claim != was.claim for was in old.conclusions)]
    for was in (claim for claim in old.conclusions if claim.claim not in still_said):
        same = [now for now in new.conclusions if now.claim == was.claim]
        if not same and fresh:
            now = fresh.pop(0)
            yield "statement changed", now.place, f"it concludes {now.claim}, not {was.claim}"
        elif not same:
            yield "statement changed", None, f"it no longer concludes {was.claim}"
        elif lost := sorted(set(was.yields).difference(*(now.yields for now in same))):
            yield "statement changed", same[0].place, f"it no longer concludes {', '.join(lost)}"


def _meanings_changed(
    proof: Proof, old: Locked, new: Locked, still_said: set[str]
) -> dict[str, str]:
    changes = _redeclared(by_name(old.declarations), by_name(new.declarations))
    where = declarations(proof)
    for was in (*old.hypotheses, *old.conclusions):
        same = [now for now in (*new.hypotheses, *new.conclusions) if now.claim == was.claim]
        if not same and was.claim in still_said:
            same = [was]
        before = replace(was, where=old.declarations)
        found = [_reread(before, replace(now, where=where)) for now in same]
        if found and all(found):
            changes |= found[0]
    return changes


def _assumptions(old: Locked, new: Locked, entry_of: EntryOf) -> Iterator[_Loss]:
    for now in new.assumptions:
        same = [a for a in old.assumptions if (a.claim, a.theorem) == (now.claim, now.theorem)]
        if not now.theorem:
            # What a draft borrows is assumed under the hypotheses of the scope that cites it.
            same = [was if now.home else _within(old, was) for was in same]
            now = _within(new, now)
        elif home := now.home and entry_of(now.home):
            # An older lock has those hypotheses only if it has that theorem too.
            same = [_within(home, was) if was.given is None else was for was in same]
        changes = [_stretch(was, now) for was in same]
        if "" in changes or _is_revised(now, old, new):
            continue
        steps = [s for s in old.steps if s.claim == now.claim and s.verdict != "assumed"]
        text = _words(now) + (f", inherited from {now.theorem}" if now.theorem else "")
        if steps and not now.theorem:
            yield "now assumed", now.place, f"{text}, which was {steps[0].verdict}"
        else:
            yield "assumption added", now.place, f"{text} ({changes[0]})" if changes else text


def _is_revised(assumption: Claim, old: Locked, new: Locked) -> bool:
    """Whether a newer pacproof has put it in place of what a bundled theorem used to assume."""
    if not assumption.theorem or bundled().get(assumption.theorem) != assumption.home:
        return False
    before, now = (
        {a.claim for a in entry.assumptions if a.theorem == assumption.theorem}
        for entry in (old, new)
    )
    steps = load_file(assumption.home).proof.steps
    still_made = {step.statement.text for step in steps if step.kind == "assumption"}
    return bool(before - now - still_made)


def _within(entry: Locked, assumption: Claim) -> Claim:
    """With the hypotheses of the theorem that makes it, and their declarations."""
    given = tuple(hypothesis.claim for hypothesis in entry.hypotheses)
    return replace(assumption, given=given, where={**entry.declarations, **assumption.where})


def _stretch(old: Claim, new: Claim) -> str:
    """How an assumption in the same words now says more, or something else. Else nothing."""
    needed = bearing_on((old.claim, *old.under), old.given or (), old.where)
    known = (*new.under, *(new.given or ()))
    if lost := [text for text in (*old.under, *needed) if not follows(text, known)]:
        return f"it is now assumed without {' and '.join(lost)}"
    return "; ".join(_reread(old, new, (*old.under, *needed)).values())


def _ranges(old: Locked, new: Locked) -> Iterator[_Loss]:
    # One step answers for one: two constructions can have the same statement.
    left = [step for step in new.steps if step.range]
    changed = []
    for was in (step for step in old.steps if step.range):
        if kept := next((now for now in left if was in (now, replace(now, extent=None))), None):
            left.remove(kept)
        else:
            changed.append(was)
    for was in changed:
        same = [now for now in left if (now.claim, now.evidence) == (was.claim, was.evidence)]
        if wide := next((now for now in same if _covers(now, was)), None):
            left.remove(wide)
            continue
        others = [now for now in new.steps if now.claim == was.claim]
        if any(now.verdict == "proved" and set(now.under) <= set(was.under) for now in others):
            continue
        if was.verdict == "assumed" and all(now.verdict != "assumed" for now in others):
            continue
        lead = f"{was.claim} was checked for {was.range}, and now"
        if same:
            yield "range shrunk", same[0].place, f"{lead} for {same[0].range}"
        else:
            yield "range shrunk", others[0].place if others else None, f"{lead} is not"


def _covers(now: Claim, was: Claim) -> bool:
    """Whether a step's range includes the one that was locked."""
    boxes = now.extent or ()
    if was.extent:
        return includes(boxes, was.extent)
    integers = {name for box in boxes for name in box.values}
    return now.range == was.range or includes(boxes, boxes_from_words(was.range, integers))


def _change(old: Claim, new: Claim) -> str:
    """How two errata in the same words differ, if they do."""
    if old.under != new.under:
        return f"it was {_words(old)}"
    return "; ".join(_reread(old, new, old.under).values())


def _reread(old: Claim, new: Claim, conditions: Sequence[str] = ()) -> dict[str, str]:
    """The names in a claim and its conditions that now mean something else, each with how."""
    before, after = by_name(old.where), by_name(new.where)
    # An older lock does not say whether a declaration came in time to hide a name.
    built_in = [n for n in new.built_in or () if old.built_in is not None or n not in before]
    before = {n: found for n, found in before.items() if n not in (old.built_in or ())}
    after = {n: found for n, found in after.items() if n not in built_in}
    names = names_behind([old.claim, *conditions], dict(before.values()))
    if changes := _redeclared({n: before[n] for n in names if n in before}, after):
        return changes
    # A name that is no longer written anywhere is not listed, whether or not it is declared.
    written = names_behind([new.claim, *new.under, *(new.given or ())], dict(after.values()))
    for name in (name for name in names if name in written):
        if name in after and name not in before:
            return {name: f"{_declaration(*after[name])}, in place of {_undeclared(name)}"}
        if name in before and name not in after:
            return {name: f"{_undeclared(name)}, in place of {_declaration(*before[name])}"}
    return {}


def _redeclared(
    before: Mapping[str, tuple[str, str]], after: Mapping[str, tuple[str, str]]
) -> dict[str, str]:
    return {
        name: f"{_declaration(*now)}, in place of {_declaration(*before[name])}"
        for name, now in after.items()
        if before.get(name, now) != now
    }


def _undeclared(name: str) -> str:
    return f"the built-in {name}" if name in (*ORDERS, *UNRESERVED) else f"an unspecified {name}"


def _declaration(head: str, body: str) -> str:
    return f"{head} {body}" if body.startswith("=") else f"{head}: {body}"


def _words(claim: Claim) -> str:
    return claim.claim + (f" given {' and '.join(claim.under)}" if claim.under else "")
