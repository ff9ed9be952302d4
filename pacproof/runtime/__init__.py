"""The worker pool, the cache and files."""
