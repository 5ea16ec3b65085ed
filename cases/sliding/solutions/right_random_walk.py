"""Shuffles by making legal moves, and draws the board in colour inside a frame."""

import random
import sys

GREEN, PLAIN, CLEAR = "\033[32m", "\033[0m", "\033[2J\033[H"


class Puzzle:
    def __init__(self, height, width):
        self.height, self.width = height, width
        self.places = {r * width + c + 1: (r, c) for r in range(height) for c in range(width)}
        self.gap = self.places.pop(height * width)
        self.homes = dict(self.places)

    def movable(self):
        row, col = self.gap
        return [n for n, (r, c) in self.places.items() if abs(r - row) + abs(c - col) == 1]

    def move(self, number):
        self.places[number], self.gap = self.gap, self.places[number]

    def cell(self, place):
        for number, where in self.places.items():
            if where == place:
                colour = GREEN if self.homes[number] == place else ""
                return f" {colour}{number:2}{PLAIN} "
        return "  . "

    def __str__(self):
        rule = "+" + "----+" * self.width
        lines = [rule]
        for r in range(self.height):
            lines.append("|" + "|".join(self.cell((r, c)) for c in range(self.width)) + "|")
            lines.append(rule)
        return "\n".join(lines)


if __name__ == "__main__":
    puzzle = Puzzle(*map(int, sys.argv[1:3]))
    for _ in range(200):
        puzzle.move(random.choice(puzzle.movable()))
    count = 0
    while puzzle.places != puzzle.homes:
        print(f"{CLEAR}Not solved yet after {count} moves\n{puzzle}")
        print("You can move", *sorted(puzzle.movable()))
        answer = input("> ").strip()
        if answer.isdigit() and int(answer) in puzzle.movable():
            puzzle.move(int(answer))
            count += 1
    print(f"{CLEAR}{puzzle}\n*** SOLVED in {count} moves ***")
