"""How the search treats exponential and Laplace variables. None of it is trusted."""
