"""How the search treats sin, cos, tan and atan. None of it is trusted."""
