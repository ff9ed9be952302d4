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
    r"|ref (fails|(does|do|need) not hold|is violated|or (\w+ )?ref)"
    r"|(works?|authors?|papers?|literature|et al|they|others)\b.{0,40}\b(assum|requir)\w+)\b"
)
"""What the sentence supposes may be another's, or only part of what a word means."""

PICKS = re.compile(
    r"(?i)\b((set|number|fraction|subset|collection) of \w+|those|the (first|last) \w+)\b[^§]*$"
    r"|\b(arms|rounds|indices|coordinates|steps|times|terms|examples|experts|actions|iterations"
    r"|points"
    r"|the (first|last|smallest|largest) \w+) (§\d+ )?(with|where|(in|at|for) which|such that"
    r"|satisfying) $"
)
"""Before a formula that picks some indices out."""

PICKS_ONE = re.compile(
    r"(?i)\b(an?|some|one) (\w+ )?(arm|round|index|coordinate|step|time|expert|action|iteration) "
    r"(§\d+ )?(with|where|(in|at|for) which|such that|satisfying) $"
)
"""Before a formula that is said of one index."""

OF_SOME = re.compile(
    rf"(?i)[\s,⟦]*(holds )?for (some(?! (\w+ )?(const|§))|at least|infinitely|half|all but"
    rf"|(only )?the (first|last|other|remaining)|((all|every|any|each) )?({RESTRICTING}))\b"
)
"""After a formula that is not said of every index."""

ON_AVERAGE = re.compile(r"(?i)[\s,⟦]*(holds )?(in (expectation|probability|mean)|on average)\b")

ANOTHER_CASE = re.compile(
    rf"(?i)\b(otherwise|else|for ({RESTRICTING}|general|arbitrary) §"
    r"|for §\d+ (larger|smaller|greater|less|above|below|outside|negative|positive|large|small)"
    r"|in the (second|third|other|latter) (case|instance)|whereas)"
)
"""A case that no formula gives."""

LIFTS = re.compile(
    r"(?i)\b(in general|general case|(remov|drop|relax|lift)\w* (th\w+ |our )?(\w+ )?"
    r"(assum|condition|restrict|hypoth)|no such assum|for (a )?general\b"
    r"|(if|when) (this|that|it)( \w+)? (fails|does not hold|is not the case|is violated)"
    r"|(suppose|assume) the (opposite|reverse)|(for|prove|show) the converse"
    r"|the (other|opposite|reverse|remaining) (case|implication)|the (other|reverse) direction"
    r"|(outside|beyond) this\b|remains to (treat|consider|handle)|in (all|any) cases?\b"
    r"|both cases|(returning|back|we return) to (the|our)\b|in higher dimensions"
    r"|for (the )?induct\w+ step|now,? (assume|suppose) (that )?the (claim|statement|result))"
    rf"|^\W*(?!otherwise|else){ANOTHER_CASE.pattern[4:]}"
)
"""It ends what was supposed just before."""

TURNS = re.compile(r"[^\w\\]*\\((Long(left|right)|Left|Right)arrow|impli(es|edby))\W*[):]")
"""So does the arrow that begins one direction of a proof."""

CLOSES = re.compile(
    r"(?i)(?<!for )(?<!towards )(?<!toward )(?<!of )(?<!to )\b(a|the desired) contradiction\b"
    r"|\bcontradict(s|ing)\b|\b(is (impossible|absurd)|cannot be)\W*$|^\W*contradiction\W*$"
)
"""After this sentence, what was supposed last is known to be false."""
OPENS = re.compile(r"(?i)\b(suppose|assume|will|shall|to (derive|reach|get|obtain|arrive))\b")
"""Beside `CLOSES`, the contradiction is yet to come."""

DISMISSES = re.compile(r"(?i)\b(trivial\w*|obvious\w*|immediate\w*|vacuous\w*|nothing to|done)\b")
"""The case that its sentence names is not the one with which the text goes on."""

REPLACES = re.compile(
    r"(?i)\b(?:replace|double|halve|increment|decrement|update|(?:opti|mini|maxi)mi[sz]ing over)"
    r" §(\d+)"
)
"""The letter has another value from here on."""

JUSTIFIES = re.compile(r"(?i)\W*(indeed|to (see|prove|verify|check) (this|why))\b")
"""The sentence before made a claim, which is yet to be shown."""

APPROXIMATES = re.compile(
    r"(?i)\b(neglect\w*|omit\w*|dropping|suppress\w*|asymptotically|leading order|in the limit"
    r"|lineari[sz]ing|keeping only)\b|\bas +\S+ *\\(to|rightarrow)\b"
)
LOCATES = re.compile(
    r"(?i)\b(roots|zeros|intersects?|decision boundary|equality holds|for (which|what) (§|$)"
    r"|equating|steady state|redefining|renaming)"
)
"""After one of these two, an equation may be no identity."""

ONLY_SOMETIMES = re.compile(
    r"(?i)[\s,]*(holds )?((if and )?only (if|when|for)|iff|(exactly|precisely) (if|when))\b"
)
"""After a formula that is a condition."""

QUESTIONS = re.compile(
    r"(stackrel|overset)\W*(\\\w+\W*)?\?|\\(tag\*?|text\w*)\{[ (]*(wrong|false|incorrect)\W*\}"
)
"""In a formula that is not claimed."""

RETRACTS = re.compile(
    r"(?i)\W*(\w+,? ){0,2}(this|that|it)( \w+)?(, however,)? (is|turns out to be) (\w+ )?"
    r"(false|wrong|incorrect|not (true|correct))\b"
)
"""The links of the sentence before were not claimed."""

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

AT_FIRST = re.compile(r"(?i)\b(initially|initiali[sz]\w+|at (first|the (start|beginning)))\b")
"""A plain letter that gets its value here will have another later."""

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

FOR_EXAMPLE = re.compile(
    r"(?i)\b(for (example|instance)|eg|special case|as an example|examples include|experiments"
    r"|for (a|the) moment|temporarily|sanity check|(build|gain|for|get) (some )?intuition"
    r"|figure|(typical|common) choice)\b|, say\b"
)

OBSCURES = re.compile(
    r"(?i)\b(replacing §\d+ (by|with)|rescal\w+|re-?normali[sz]\w+"
    r"|halv(e|ing)|doubl(e|ing) the|common (error|mistake)|disprove|true or false"
    r"|there is no|no such|derivative to (zero|0)|balanc\w+|absorb\w*"
    r"|fixed point|characteristic equation|equilibrium|indifferent|crossing point|implicitly"
    r"|solutions? (of|to)|determined by|counterexample to|(find|spot) the (error|mistake|flaw)"
    r"|(may|might) (think|guess|expect)|students often|claimed that|which of the following"
    r"|following (\w+ )?(is|are) (wrong|false|incorrect)|infinitesimal\w*)\b"
)
"""The links of this sentence and the next may not be meant as they stand, or for all values."""

CLOUDS = re.compile(
    r"(?i)\b(uncorrelated|by symmetry|same probability|pythagor\w+|orthogonal(ity)?"
    r"|disjoint|mutually exclusive|on the (unit )?sphere|norm one|stationarity|idempoten\w+"
    r"|col?linear|on the (line )?segment|one non-?zero|at most one of|sum to one"
    r"|cross.terms? (\w+ )?(vanish\w*|cancels?|zero)|product (is zero|vanishes)|golden ratio"
    r"|optimality conditions?|normal equations|same absolute value|change of variables?)\b"
)
"""They may hold by a law that no formula gives."""

APPEALS = re.compile(r"(?i)\b(by|from|using) (\w+ )?\W*ref\b")
"""So they may by what is cited here, if nothing of that was read."""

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
    r"|characteristic (two|2)|semiring|between occurrences"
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
    r"|equal(?= *$)|a bit(?= *$)|zero or one"
    r"|symmetric|(odd|even) function|rademacher sign"
    r"|the (larger|smaller)|signed|a sign|signs|indicators?|zero-one|bernoulli(?!.*§))\b"
)
"""Said of a symbol, it gives that symbol laws of its own."""
