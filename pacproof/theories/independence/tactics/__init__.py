"""How the search reasons in this subject. None of it is trusted."""
