"""The laws of counts that have no upper bound: the Poisson and the geometric."""
