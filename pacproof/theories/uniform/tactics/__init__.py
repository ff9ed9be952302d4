"""How the search treats a uniform variable. None of it is trusted."""
