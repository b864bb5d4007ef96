version: 1
title: Adversarial search
problems:
  - id: p1
    title: Token race
    # With no `text`, the statement is worded from the settings, so it stays true when `squares` changes.
    game: {kind: line, squares: 5}
    parts:
      - {id: p1a, ask: tree, points: 10}
      - id: p1b
        ask: values
        loops: drop
        points: 10
        text: Remove the loop states from your tree, and give every remaining node its minimax value.
      - {id: p1c, ask: optimal, points: 2}
  - id: p2
    title: Alpha-beta pruning
    text: >
      MAX moves at the root of this tree, and the two players alternate. Search it twice with alpha-beta pruning.
      The steps carry points: the right cuts and values alone do not earn full credit.
    game:
      kind: tree
      # A stand-in: the figure on the original sheet is lost. To use your own tree, change this one line.
      root: [[[[5, 4], [13, 6]], [[11, 8], [16, 3]]], [[[2, 14], [19, 17]], [[1, 12], [9, 7]]]]
    parts:
      - {id: p2a, ask: alphabeta, order: left_to_right, points: 10}
      - {id: p2b, ask: alphabeta, order: right_to_left, points: 10}
