"""Which of the files that a document asks for are no chapters, so that it can do without them."""

from __future__ import annotations

import re
import shutil
import subprocess
from functools import cache

_SUPPLIED = re.compile(
    r".*\.(sty|cls|clo|def|cfg|fd|ldf|dfu|mkii|code(\.tex)?)"
    r"|(glyphtounicode(-\w+)?|xy(pic|v2|doc)?|amssym|amstex|epsf|psfig|pdfcolor|colordvi|supp-pdf"
    r"|binhex|insbox|random|miniltx|eplain|pictex(wd)?|(pre|post)pictex|pstricks|pst-\w+|tikz"
    r"|pgf(plots)?|xkeyval|xstring|expl3-generic|ifpdf|null|cyracc|Qcircuit|diagrams|ushyphex"
    r"|harvmac|epsfx|texnansi|babel|listofitems|unicode-letters)(\.tex)?"
)
_GENERATED = re.compile(
    r".*\.(bbl|aux|toc|lof|lot|ind|gls|nls|ent|out|pgf|tikz|pdf_tex|eps_tex|ps_tex|pdf_t|pdftex_t"
    r"|pstex_t|eepic|pdf|png|jpe?g|eps)"
)


def is_generated(name: str) -> bool:
    """A bibliography, an index, a drawing, or the output of a command."""
    return name.startswith("|") or bool(_GENERATED.fullmatch(name))


def is_supplied(name: str, in_preamble: bool) -> bool:
    """Whether it comes with TeX. In the text, `table` is likelier a chapter than TeX's macros."""
    return bool(_SUPPLIED.fullmatch(name)) or (in_preamble and _is_installed(name))


@cache
def _is_installed(name: str) -> bool:
    program = shutil.which("kpsewhich")
    if not program or not re.fullmatch(r"\w[\w.-]{0,99}", name):
        return False
    found = subprocess.run([program, name], capture_output=True, check=False).stdout
    # It also looks in the current folder and in the author's own.
    return bool(re.search(rb"texmf-dist|share/texmf|MiKTeX", found))
