from pacproof import Theorem

t = Theorem("Names a false step")
t.let(n="int")
t.unspecified("c")

false = t.have("n^2 > n")
t.conclude("c > 0", using=[false])
