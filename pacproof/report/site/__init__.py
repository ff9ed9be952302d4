"""Checked theorems as a static web site, which needs no script and nothing from elsewhere.

The templates escape every value, and only `mathml` and `written` return markup. Each file is
replaced atomically, and the index last. A paper's page is made from its source and not by TeX, so
pictures, footnotes and captions are left out, and tables lose their layout.
"""

from pacproof.report.site.pages import site

__all__ = ["site"]
