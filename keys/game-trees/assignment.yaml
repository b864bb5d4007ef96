version: 1
title: From rules to game trees
problems:
  - id: p1
    title: Two gates, attacker first
    text: >
      A town has a North and a South gate. The attacker A divides three units between the gates. The defender D
      watches this, and then divides three units of their own. A takes the town (+1) by outnumbering D at either gate;
      otherwise D holds it (−1).
    game: {kind: blotto, units: 3, fields: [North, South]}
    parts:
      - {id: p1a, ask: tree, points: 6}
  - id: p1s
    title: Two gates, both at once
    text: The town and the armies are as before, but now both sides divide their units at night, unseen by the other.
    game: {kind: blotto, units: 3, fields: [North, South], simultaneous: true}
    parts:
      - id: p1b
        ask: tree
        points: 4
        text: How does the tree change? Draw it again, with its payoffs and any information set.
  - id: p2
    title: Sharing
    text: >
      Six notes, each worth 1000, lie in a pot. A and B take turns, A first, to take one, two or three notes and keep
      them. The game stops as soon as someone takes three notes, or the pot is empty. Notes still in the pot go to
      nobody.
    game: {kind: pot, items: 6, worth: 1000, take: [1, 2, 3], stop_on: [3]}
    parts:
      - {id: p2a, ask: tree, points: 10}
  - id: p3
    title: Two piles, last bead loses
    game: {kind: nim, piles: [3, 4], take: [1, 2], last: loses, first: B}
    parts:
      - {id: p3a, ask: tree, repeats: merge, points: 8}
      - {id: p3b, ask: winner, points: 2}
  - id: p4
    title: Three piles, last bead wins
    game: {kind: nim, piles: [2, 3, 5], take: [1, 2], last: wins}
    parts:
      - {id: p4a, ask: tree, repeats: merge, points: 8}
      - {id: p4b, ask: winner, points: 2}
  - id: p5
    title: Eight stones
    game: {kind: row, values: [100, 400, 50, 600, 150, 50, 1000, 300], take: [1, 2]}
    parts:
      - {id: p5a, ask: tree, points: 10}
