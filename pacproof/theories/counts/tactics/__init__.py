"""How the search treats Poisson and geometric variables. None of it is trusted."""
