"""sin, cos, tan and atan."""
