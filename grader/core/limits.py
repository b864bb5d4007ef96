"""Every size past which input is refused. docs/answers.md and docs/assignments.md state them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 20 * MEGABYTE
# In one upload: all the files of a zip, and all the sheets of a workbook, count together.
ROWS = 200_000
COLUMNS = 52
DEPTH = 200
CODE_FENCES = 200
NUMBER_DIGITS = 100
FORMULA_LENGTH = 200
FORMULA_NESTING = 20
FORMULA_DIGITS = 4_000
FORMULA_VARIABLES = 6
RANGE_LENGTH = 300
LIST_LENGTH = 30_000
# Further findings in one part still cost, but are not listed.
FINDINGS = 500
# On the course server: a draft, the files of one hand-in, and all that one student uploads for one assignment.
DRAFT_BYTES = 4 * MEGABYTE
HAND_IN_FILES = 20
UPLOADED_BYTES = 200 * MEGABYTE
REGRADE_LENGTH = 2_000
# One student's zip or workbook, and a whole class's download.
UNPACKED_BYTES = 100 * MEGABYTE
UNPACKED_FILES = 200
SCAN_PAGES = 50
SCAN_PIXELS = 80_000_000
# One file from the scanner, with any number of scripts in it.
STACK_BYTES = 2048 * MEGABYTE
STACK_PAGES = 10_000
# In one printing.
COPIES = 2_000
PRINTED_PAGES = 99
DOWNLOAD_BYTES = 4096 * MEGABYTE
# The cap on a worker. The seconds are processor time.
SECONDS_FOR_AN_ANSWER = 15
SECONDS_FOR_A_DOCUMENT = 120
WORKER_MEGABYTES = 2048
# For a student's own check on the course server, which must stay small at a deadline. Marking has the larger cap.
CHECK_MEGABYTES = 320

ASSIGNMENT_BYTES = 200 * 1024
LATEX_LENGTH = 1_000
LATEX_NESTING = 7
PICTURE_BYTES = 2 * MEGABYTE
GAME_MOVES = 200_000
# The moves between different positions that a count may look at.
COUNTED_MOVES = 1_000_000
# The largest `take` for which Grundy numbers are checked for a period, and the largest `up_to`.
REPEATING_TAKE = 100
SINGLE_PILES = 300
NAMED_NODES = 5_000
GAME_FILE_BYTES = MEGABYTE
EXPORTED_NODES = 1_000_000
TIED_VALUES = 1_000
DOMINANCE_STEPS = 400_000
# The sets of children that finding a best order may weigh at chance nodes.
CHANCE_ORDERS = 50_000
# The children that finding a worst order may try next.
WORST_ORDERS = 50_000
# The payoffs and nodes that a search for an example may look at, over all the fillings that it tries.
FILLING_TRIALS = 100_000
# The steps that finding values for "?" leaves may take.
FILLING_STEPS = 3_000_000
FILLING_STEPS_WITH_CHANCE = 400_000
# The nodes and comparisons in all the searches that find one range.
RANGE_WORK = 300_000
STRATEGY_PROFILES = 5_000
LISTED_STRATEGIES = 512
# The vertices that listing a game's equilibria may visit for one player, times the cells of its matrix.
EQUILIBRIUM_WORK = 500_000
