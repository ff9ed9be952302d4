"""How the search treats a fair sign. None of it is trusted."""
