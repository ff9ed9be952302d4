"""O, Omega and Theta."""
