"""What the text around a link says: its hypotheses, its definitions and the results before it.

What a sentence denies, credits to others, or says only "in expectation" proves nothing. A word such
as "convex" counts only where it plainly describes the symbol, so not in "almost convex" or in a
sentence with "respectively". What is said of `a_i` is said of every i, unless the sentence picks an
index or gives a range. A list that gives one name two meanings is a list of cases.

A definition outlasts its section if the paper gives its name no other meaning. The text may still
have moved on, so a link that is proved with such a definition rests on it, and no link is accused
with it.
"""
