version: 1
title: Countdown
problems:
  - id: p1
    game: {kind: python, file: countdown.py, class: Countdown, options: {start: 6}}
    parts:
      - {id: p1a, ask: values, points: 8}
      - {id: p1b, ask: positions, points: 2}
