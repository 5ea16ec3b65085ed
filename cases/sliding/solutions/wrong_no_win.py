import random
import sys


def solvable(tiles, rows, cols):
    numbers = [tile for tile in tiles if tile]
    inversions = sum(a > b for i, a in enumerate(numbers) for b in numbers[i + 1 :])
    if cols % 2 == 0:
        inversions += rows - 1 - tiles.index(0) // cols
    return inversions % 2 == 0


def beside(a, b, cols):
    return abs(a // cols - b // cols) + abs(a % cols - b % cols) == 1


def show(tiles, rows, cols):
    for row in range(rows):
        line = [tiles[row * cols + col] for col in range(cols)]
        print(" ".join(f"{tile or '_':>2}" for tile in line))


def main():
    rows, cols = int(sys.argv[1]), int(sys.argv[2])
    goal = [*range(1, rows * cols), 0]
    tiles = goal[:]
    while tiles == goal or not solvable(tiles, rows, cols):
        random.shuffle(tiles)
    while tiles != sorted(tiles):
        show(tiles, rows, cols)
        place, gap = tiles.index(int(input("Tile: "))), tiles.index(0)
        if beside(place, gap, cols):
            tiles[gap], tiles[place] = tiles[place], 0
    print("Solved")


main()
