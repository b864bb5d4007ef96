version: 1
title: Stored
seed: stored
self_check: hints
disclosure: mistakes
paper: letter
late: {due: 2026-03-02, percent: 10}
problems:
  - id: p1
    game: {kind: line, squares: 4}
    parts:
      - {id: a, ask: tree, points: 10, weights: {structure: 1, payoffs: 1}}
      - {id: b, ask: winner, points: 2}
      - {id: c, ask: explain, points: 3}
  - id: p2
    game: {kind: tree, random: {depth: 3, branching: 2, values: [1, 20]}}
    parts:
      - {id: d, ask: alphabeta, points: 5}
      - {id: e, ask: values, points: 4}
