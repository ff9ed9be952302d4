"""Words that are not read, and that may change what the formulas near them mean.

Each pattern only takes something away: a hypothesis, its reach, or the right to accuse a link.
"""

from __future__ import annotations

import re

RESTRICTING = (
    r"even|odd|large\w*|small\w*|big\w*|negative|positive|other|remaining|sub-?optimal|bad|good"
    r"|sufficiently|such|distinct|those|these|but|except|most|many|almost"
)

DISOWNS = re.compile(
    r"(?i)\b(without(?! (any )?loss)|drop\w*|remov\w+|relax\w*|unlike|in contrast|but we"
    r"|we (say|call)|(is|are) (called|said)|one of the following"
    r"|(works?|authors?|papers?|literature|et al|they|others)\b.{0,40}\b(assum|requir)\w+)\b"
)
"""What the sentence supposes may be another's, or only part of what a word means."""

PICKS = re.compile(
    r"(?i)\b((set|number|fraction|subset|collection) of \w+|those|the (first|last) \w+)\b[^§]*$"
    r"|\b(arms|rounds|indices|coordinates|steps|times|terms|examples|experts|actions|iterations"
    r"|the (first|last|smallest|largest) \w+) (§\d+ )?(with|where|(in|at|for) which|such that"
    r"|satisfying) $"
)
"""Before a formula that picks some indices out."""

OF_SOME = re.compile(
    rf"(?i)[\s,⟦]*(holds )?for (some(?! (\w+ )?(const|§))|at least|infinitely|half|all but"
    rf"|(only )?the (first|last|other|remaining)|((all|every|any|each) )?({RESTRICTING}))\b"
)
"""After a formula that is not said of every index."""

ON_AVERAGE = re.compile(r"(?i)[\s,⟦]*(holds )?(in (expectation|probability|mean)|on average)\b")

ANOTHER_CASE = re.compile(
    rf"(?i)\b(otherwise|else|for ({RESTRICTING}|general|arbitrary) §"
    r"|for §\d+ (larger|smaller|greater|less|above|below|outside|negative|positive|large|small)"
    r"|in the (second|third|other|latter) case)"
)
"""A case that no formula gives."""

LIFTS = re.compile(
    rf"(?i)\b(in general|general case|(remov|drop|relax|lift)\w* (th\w+ |our )?(\w+ )?"
    rf"(assum|condition|restrict|hypoth))|^\W*(?!otherwise|else){ANOTHER_CASE.pattern[4:]}"
)
"""It ends what was supposed just before."""

NAMES_OR_EXCLUDES = re.compile(
    r"(?i)(\b((probability|chance|indicator|(?<!on the )event) (that|of)|whether)"
    r"|\b(except|apart from|exclud\w+|outside|beyond|other than|discard\w*)\b[^,;§]*)\W*$"
)
"""The formula after it is not supposed."""

IN_PASSING = re.compile(
    r"(?i)(null hypothesis|with probability [^,]* (we )?(set|let|take))\W*@"
    r"|@[\s,]*(we )?(recover|reduce|correspond)s?\b"
)
"""Around the @, it makes a value hold only in its own sentence."""

CONDITIONS = re.compile(r"(?i)\bcondition(al|ed|ing)|^(given|once) §\d+ (is fixed)?,")
"""The laws, means and independence in its sentence may be conditional ones."""

TUNES = re.compile(r"(?i)\b((optimi|minimi|maximi)[sz]ing|tuning|optimal (step|value|choice))")
"""A letter has been given a value, which no formula may state."""

DROPS_A_SHAPE = re.compile(
    r"(?i)\b((drop|remov|relax)\w* (the )?(strong )?(convexity|smoothness)"
    r"|non-?(convex|smooth) (case|setting))\b"
)
"""It ends what words have said of functions."""

RESTARTS = re.compile(r"(?i)\b(case \w{1,3}\b|otherwise|in the (other|second) case)")
"""Between the rows of a display."""

FOR_EXAMPLE = re.compile(r"(?i)\b(for (example|instance)|eg|special case|as an example)\b")

OBSCURES = re.compile(
    r"(?i)\b(replacing §\d+ (by|with)|rescal\w+|re-?normali[sz]\w+"
    r"|halv(e|ing)|doubl(e|ing) the|common (error|mistake)|disprove|true or false"
    r"|there is no|no such|derivative to (zero|0)|balanc\w+|absorb\w*"
    r"|fixed point|characteristic equation|equilibrium|indifferent|crossing point|implicitly"
    r"|solutions? (of|to)|determined by)\b"
)
"""The links of this sentence and the next may not be meant as they stand, or for all values."""

CLOUDS = re.compile(
    r"(?i)\b(uncorrelated|by symmetry|same probability|pythagor\w+|orthogonal(ity)?"
    r"|disjoint|mutually exclusive|on the (unit )?sphere|norm one|stationarity|idempoten\w+"
    r"|col?linear|on the (line )?segment|one non-?zero)\b"
)
"""They may hold by a law that no formula gives."""

HAZES = re.compile(
    r"(?i)\b(wlog|without (any )?loss|as soon as|(large|small) enough|sufficiently (large|small)"
    r"|(since|as|because) [\w ]+ is (large|small))\b"
)
"""So may their bounds. An identity holds whatever the sizes."""

REFUTES = re.compile(
    r"(?i)\b(suppose|assume|argue|proceed|prove)\b.{0,30}\b(contradiction|contrary)|suppose not"
)
"""The next sentences may claim what is false."""

CLOUDS_LONG = re.compile(
    r"(?i)\b(line to line|place to place|modulo|finite field|imaginary"
    r"|labels are (binary|signs|boolean))\b"
    r"|(?-i:(bb|bf)\W*F\}?_\{?[2pq]\b|\\F_|\bGF\W*\()"
)
"""The links of the next pages may hold for a reason that no formula gives."""

IN_A_FIELD = re.compile(r"\b([Ii]n|[Oo]ver|field)\s+F_\{?[2pq]\b")
"""So they may after this, in a sentence with its formulas spelt out. F_2 may be a statistic too."""

SPECIAL_SIGNS = re.compile(r"\\perp\b|(stackrel|overset)\W*(\\\w+\W*)?[dD]\b|1\s*\\\}\s*\^")
"""In a formula, it gives the symbols laws of their own."""

SPECIAL = re.compile(
    r"(?i)\b(unit(?! (variance|ball|interval|cube))|orthogonal|orthonormal|normali[sz]ed|parallel"
    r"|perpendicular|binary|boolean|idempotent|conjugate|uncorrelated|(?<!non-)negative|root"
    r"|symmetric|(odd|even) function|rademacher sign"
    r"|the (larger|smaller)|signed|a sign|signs|indicators?|zero-one|bernoulli(?!.*§))\b"
)
"""Said of a symbol, it gives that symbol laws of its own."""
