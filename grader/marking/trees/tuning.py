"""Every number that steers the search for repairs to a drawn tree, with its reason.

None of them is a price: those are in `grader.marking.policy`. A change can still alter which repairs are found, and so
a mark. Run `make fairness` after any change.
"""

from fractions import Fraction

# --- Misfit, the distance from the right tree that the search lowers. A wrong row or a missing move counts 1. ---

# A node is left as a leaf with a value, although play goes on. Its value is wrong and its children are missing.
MISFIT_OF_A_FALSE_END = 2
# A repair is charged as a slip, so it has to remove more than one.
LEAST_GAIN = 2
# In a merged tree, a repair may also close a gap far away, which its estimated gain does not include.
LEAST_GAIN_BESIDE_A_GAP = 1

# --- How many repairs are believed. Enough of them would turn any rows into the right tree. ---

# One repair is allowed for this many of the student's rows.
ROWS_PER_REPAIR = 6
# A small tree has too few rows for that ratio, so it is always allowed this many.
REPAIRS_ALWAYS_ALLOWED = 4
# A tree that needs more than this goes to review, however large it is.
MOST_REPAIRS = 50

# --- The budget. A step is one look at one node. Steps are counted, not seconds, so every machine gives one mark. ---

# Each search may take this many steps. An answer that is still unexplained then goes to review.
STEPS = 100_000
# A larger tree takes longer to look through, so each node of the key adds this many.
STEPS_PER_NODE = 12
# Checking whether a branch could fill a vacancy is cheaper than a step, so this many checks count as one.
VACANCIES_PER_STEP = 4
# Copying a list of siblings is cheaper still. It matters when a row was filled far down a spreadsheet.
SIBLINGS_PER_STEP = 20
# A search that took fewer steps than this is cheap enough to repeat: for a second try, and under each mistaken rule.
QUICK_SEARCH = 10_000
# A costly search is repeated only under a rule that at once leaves less than this share of the misfit.
FAR_BETTER_FIT = Fraction(1, 2)
# Following through from a wrong state means growing the game's tree from it. This bounds that growth.
GROWTH = 1000
# The tree below a wrong state is seldom much larger than the key, so each node of the key adds this much.
GROWTH_PER_NODE = 20

# --- How many alternatives are tried. Each bound stops a wide or scrambled tree from using up the budget. ---

# At one node, this many wrongly labelled children are compared with this many missing moves.
RELABELLING_CANDIDATES = 8
# The children of a skipped node stand among its siblings. This many ways of picking them out are tried.
WAYS_TO_DIVIDE = 8
# Where several of those children have the same label, only this many are considered.
LOOKALIKES = 4
# Forced moves are often skipped together, so one repair may put back this many nodes in a row.
LONGEST_CHAIN = 3
# A misplaced branch is tried under this many parents: those that it fits best.
NEW_PARENTS = 3
# A gain is only an estimate, so this many other repairs of the same nodes are measured beside the best one.
RIVALS = 8
# Such a rival has to promise at least this share of the best one's gain.
RIVALS_SHARE_OF_GAIN = Fraction(3, 4)
# A round ends at a repair that promises less than this share of its first. The large repairs may reveal better ones.
ROUNDS_SHARE_OF_GAIN = Fraction(1, 2)

# --- Finding the order in which a student drew simultaneous moves. ---

# Where two orders have the same labels, both are followed to the ends. That doubles at each level, so it is bounded.
ORDER_STEPS = 20_000
# A move that is not drawn may only be mislabelled. This many unmatched siblings are tried in its place.
ORDER_STAND_INS = 3
