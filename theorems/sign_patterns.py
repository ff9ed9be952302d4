"""A set is small if Warren's bound has to count all its labelings.

It has V triplets, each with r polynomials of degree p in l variables. There are at most G^l such
systems of polynomials, and each labeling is a sign pattern of one of them. This is the count that
the three cases of Theorem 3.2 share. It assumes what Lemma 3.4 does.
"""

from pacproof import Theorem, load

lemma_3_4, warren_threshold = load("lemma_3_4"), load("warren_threshold")

t = Theorem("Counting sign patterns", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(V="int", l="int", p="int", r="int", G="real", systems="real")
t.share(lemma_3_4, "patterns")
t.given("l >= 2", "p >= 1", "r >= 1", "G >= 1", "0 <= systems <= G^l")
t.given("2^V <= systems*patterns(r*V, l, p)")
t.define(base="4*E*p*r*V/l", threshold="5/4*l*log2(32*(p*r*G))")

with t.case("V >= l"):
    t.have("r*V >= l")
    t.have("patterns(r*V, l, p) <= base^l", by=lemma_3_4("r*V", "l", "p"))
    t.calc("2^V", "<= systems*base^l", "<= G^l*base^l", "== (G*base)^l")
    t.have("V <= threshold", by=warren_threshold("V", "l", "p*r*G", "G*base"))
with t.otherwise():
    t.have("p*r*G >= 1")
    t.have("log2(32*(p*r*G)) >= 5")
    t.have("V <= threshold")
t.conclude("V <= threshold")
