"""The verdict on a link as it stands in a paper: proved, suspect, or neither.

A false alarm costs an author more than a miss, so a link is a suspect only if all of these hold:

- The kernel has confirmed the point, at which the letters have their usual signs and sizes.
- No formula about its letters was left unread that may be the reason for it.
- No words may be the reason. Near "without loss of generality", a proof by contradiction or talk of
  approximation, only a long or chained equation is accused. Near "unit vector" or "by symmetry", it
  is accused only of a wrong number.
- It does more than give a letter another sign than the conventions would.
- No custom of its notation explains it, such as logarithms to base 2 or labels that are ±1.
- It is one small edit away from a link that is proved, or formulas say all there is to know of its
  letters. The edits are a sign, a number, a factor, an inverse, an exponent, a letter and the
  direction.

A chain that goes both ways shows nothing. A link in it that is false at a point, and is proved the
other way round, is accused whatever the words around it say.
"""
