"""The numbers of marking policy that several questions share. docs/marking.md explains them."""

from fractions import Fraction

# The most that an answer without work can earn.
NO_WORK = Fraction(1, 5)
# What complete work under a mistaken rule earns.
MISTAKEN_RULE = Fraction(1, 2)
# What it earns if copying one child's value at every node would give the same answer.
RULE_OR_COPY = Fraction(2, 5)
# One value written throughout counts as a guess once it is wrong in this many places.
WRONG_PLACES_OF_A_GUESS = 3
# After the first few, a wrong value costs this many items, but no more than this share of the credit for values.
ITEMS_FOR_A_FURTHER_SLIP = 3
DEAREST_FURTHER_SLIP = Fraction(3, 20)
# In a table of wins and losses a guess is right more often than among numbers, so a further slip may cost more.
DEAREST_FURTHER_RESULT = Fraction(1, 5)
# A mistake is named only if it explains this many slips for each place that it leaves wrong.
SLIPS_PER_EXCEPTION = 2
# A mistaken rule may leave one slip unexplained for every four that the answer has, but never more than three.
SLIPS_PER_FURTHER_SLIP = 4
MOST_FURTHER_SLIPS = 3
# A mistake is said to run "throughout" only if it shows in this many places.
PLACES_OF_A_HABIT = 2
# What a habit of writing costs, as a share of the part. The work is then marked under it.
HABIT = Fraction(1, 10)
# What a habit costs if it leaves no doubt about what was meant.
NOTATION = Fraction(1, 20)
# What it costs to do right work on a tree that is not quite the one asked for.
OTHER_TREE = Fraction(1, 4)
# A cause must explain this many slips for each place that goes against it.
EXPLAINED_PER_EXCEPTION = 6
# A loss of more than this is not published unless the findings explain it.
LARGE_LOSS = Fraction(3, 10)
