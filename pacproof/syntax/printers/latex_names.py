"""The LaTeX of a name: by convention, or as a theorem sets it."""

from __future__ import annotations

import re

from pacproof.syntax.errors import FormulaError

_GREEK = frozenset(
    re.findall(
        r"\w+",
        """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu
        nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega ell
        Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega""",
    )
)
_SPECIAL = {"eps": r"\varepsilon", "E": r"\mathrm{e}", "oo": r"\infty"}
_SIGNS = frozenset(
    re.findall(
        r"\w+",
        """ast star dagger ddagger prime circ bullet infty partial nabla aleph hbar imath jmath
        top bot perp emptyset pm mp times cdot cdots dots ldots le leq ge geq ne neq in mid sim to
        cap cup setminus triangle uparrow downarrow sharp flat min max sup inf log dim deg Pr
        langle rangle lvert rvert lVert rVert lfloor rfloor lceil rceil""",
    )
)
_STYLES = frozenset(
    re.findall(
        r"\w+",
        """mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol operatorname
        hat widehat tilde widetilde bar overline underline vec dot ddot check breve sqrt""",
    )
)
_TOKEN = re.compile(r"\\[A-Za-z]+|\\?.", re.DOTALL)
_CHARACTER = re.compile(r"[A-Za-z0-9+\-*/=<>()\[\]|,.:;!]|\\[{}|,;!_]")
_MOST_CHARACTERS = 200


def name_to_latex(name: str) -> str:
    r"""``eps1`` is ``\varepsilon_{1}``, ``R_F`` is ``R_{F}``, and a word is upright."""
    parts = re.fullmatch(r"([A-Za-z]+)('*)(?:(\d+)|_(\w+))?", name, re.ASCII)
    if parts is None or (parts[4] and not _is_letter(parts[1])):
        return _upright(name)
    stem, primes, digits, words = parts.groups()
    # Only the bare names are constants: E_1 is a variable, and no power of e.
    head = stem if stem == "E" and name != stem else _letter(stem)
    below = digits or (words and ",".join(map(_subscript, words.split("_"))))
    return head + primes + (f"_{{{below}}}" if below else "")


def check_symbol(latex: str) -> None:
    """Refuse LaTeX that is not a well-formed symbol, made of letters, accents, fonts and signs.

    The commands are listed, since TeX has too many ways to read a file for them to be banned.
    """
    if not latex.strip() or len(latex) > _MOST_CHARACTERS:
        raise FormulaError(f"a symbol has 1 to {_MOST_CHARACTERS} characters of LaTeX")
    scripts: list[set[str]] = [set()]
    """For each open group, the scripts that its latest letter already has."""
    waiting = previous = ""
    for found in _TOKEN.finditer(latex):
        token, cause = found[0], ""
        command = token[1:] if token[0] == "\\" else ""
        if token == " ":
            continue
        if waiting and token in ("}", "^", "_", "'"):
            cause = f"{waiting} needs an argument"
        elif token == "{":
            scripts[-1] = scripts[-1] if waiting else set()
            scripts.append(set())
        elif token == "}":
            cause = "" if len(scripts) > 1 else "this brace closes nothing"
            scripts.pop()
        elif token in ("^", "_", "'"):
            script = "_" if token == "_" else "^"
            if script in scripts[-1] and not (previous == "'" and script == "^"):
                cause = "a second subscript or superscript needs braces around the first"
            scripts[-1].add(script)
        elif not (command in _GREEK | _SIGNS | _STYLES or _CHARACTER.fullmatch(token)):
            cause = f"a symbol is made of letters, accents, fonts and signs, and not {token}"
        elif waiting and command and command not in _GREEK | {"ast", "star", "prime", "infty"}:
            cause = f"put the argument of {waiting} in braces"
        elif not waiting:
            scripts[-1] = set()
        if cause:
            raise FormulaError(cause, latex, found.start())
        waiting = token if token in ("^", "_") or command in _STYLES else ""
        previous = token
    if waiting or len(scripts) > 1:
        cause = f"{waiting} needs an argument" if waiting else "a brace is not closed"
        raise FormulaError(cause, latex, len(latex) - 1)


def _is_letter(stem: str) -> bool:
    return len(stem) == 1 or stem in _GREEK or stem == "eps"


def _letter(stem: str) -> str:
    if stem in _SPECIAL:
        return _SPECIAL[stem]
    return "\\" + stem if stem in _GREEK else stem if len(stem) == 1 else _upright(stem)


def _subscript(word: str) -> str:
    if word.isdigit() or len(word) <= 1:
        return word
    return _upright(word) if word == "oo" else name_to_latex(word)


def _upright(word: str) -> str:
    return r"\mathrm{" + re.sub(r"([_#])", r"\\\1", word) + "}"
