class Countdown:
    """A and B take turns to subtract 1 from a number or, if it is even and above 2, to halve it.

    Whoever brings it to 0 wins: +1 for A, or -1 for B.
    """

    players = ("A", "B")

    def __init__(self, start=6):
        self.number = start

    def start(self):
        return (self.number, "A")

    def mover(self, position):
        return position[1]

    def moves(self, position):
        number, player = position
        other = "B" if player == "A" else "A"
        moves = {"minus": (number - 1, other)} if number > 0 else {}
        if number > 2 and number % 2 == 0:
            moves["halve"] = (number // 2, other)
        return moves

    def payoff(self, position):
        return 1 if position[1] == "B" else -1

    def state(self, position):
        return str(position[0])
