"""The worker pool, the cache and files."""

from pacproof.runtime import transcript  # noqa: F401 (so that it listens, in every worker too)
