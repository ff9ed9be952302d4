"""The standard commands that the reading of a document has to know."""

from __future__ import annotations


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


SECTIONS = {r"\part": 0, r"\chapter": 1, r"\section": 2, r"\subsection": 3, r"\subsubsection": 4}

TEXTS = commands("text textrm textit textbf textsf textup textnormal textsc texttt emph mbox hbox")

# A redefinition of these changes how they look and not what they mean, so it is ignored.
STRUCTURAL = frozenset(SECTIONS) | commands(
    "begin end label ref eqref cref Cref autoref tag nonumber notag left right par item \\ "
    "appendix intertext qed qedhere quad qquad newtheorem else fi relax iftrue iffalse"
)

SIZES = commands("tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge")
FONT_SWITCHES = commands("rm bf it sf tt sc sl cal")

SILENT = commands("xspace protect relax long outer protected delimsize ignorespaces unskip")

ARITIES = {
    **dict.fromkeys(commands("frac dfrac tfrac nicefrac binom dbinom tbinom"), 2),
    **dict.fromkeys(commands("overset underset stackrel"), 2),
    **dict.fromkeys(commands("hat bar tilde vec dot widehat widetilde overline underbrace"), 1),
    **dict.fromkeys(commands("mathrm mathbf mathcal mathbb mathsf mathit boldsymbol text"), 1),
}

# \providecommand leaves these alone.
STANDARD = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu "
    "xi pi rho varrho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi "
    "Sigma Phi Psi Omega ell infty log ln lg exp sin cos tan sinh cosh tanh arctan min max sup "
    "inf lim det dim deg gcd Pr sum prod int sqrt cdot times le leq ge geq ne neq in sim approx "
    "equiv left right lceil rceil lfloor rfloor lvert rvert lVert rVert langle rangle mid"
)
