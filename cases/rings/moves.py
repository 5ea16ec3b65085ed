"""Prints the arguments of one call of simuluj_tahy: moves.py SEED SIZE.

SIZE is the number of moves.
"""

import json
import random
import sys

MARBLES = 24
COLOURS = "rgby"


def below(limit: int) -> int:
    # Of Python's random functions, only random() gives the same numbers in every version.
    return int(random.random() * limit)


def main() -> None:
    seed, size = map(int, sys.argv[1:])
    random.seed(seed)
    first = list("abcdefghijklmnopqrstuvwx")
    second = [marble.upper() for marble in first]
    # A short example is easier to follow when every marble has its own name.
    if size > 3 and below(2):
        first = [COLOURS[below(len(COLOURS))] for _ in first]
        second = [COLOURS[below(len(COLOURS))] for _ in second]
    second[0], second[-6] = first[0], first[6]

    moves = []
    for _ in range(size):
        reach = (4, MARBLES, 4 * MARBLES)[below(3)]
        moves.append(below(2 * reach + 1) - reach)
    print(json.dumps([first, second, moves]))


if __name__ == "__main__":
    main()
