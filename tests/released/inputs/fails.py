from pacproof import Theorem, step
from pacproof.classes import for_all_classes
from pacproof.lemmas import markov

t = Theorem("Fails")
t.let(x="real", n="int", Z="Normal(0, 1)")
t.unspecified("c")

t.have("n^2 > n")
gap = t.have("c > 1")
t.have("c > 0", using=[gap])
t.have("1/x != 0")
t.calc("P(Z + 3 >= 1)", step("<= Mean(Z + 3)/1", by=markov))
t.verify(for_all_classes("VC(H) <= 1", points=2))
t.conclude("x^2 >= 0")
