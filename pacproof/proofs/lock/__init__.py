"""The lock: what theorems stated and assumed, and what they have lost since."""
