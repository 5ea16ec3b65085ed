"""Shuffles in view. The arrow keys move the gap, and the win is printed on the console."""

import random
import sys

import pygame

SIZE = 640
STEPS = {
    pygame.K_UP: (-1, 0),
    pygame.K_DOWN: (1, 0),
    pygame.K_LEFT: (0, -1),
    pygame.K_RIGHT: (0, 1),
}


class Game:
    def __init__(self, path, rows, cols):
        self.rows, self.cols = rows, cols
        self.screen = pygame.display.set_mode((SIZE, SIZE))
        self.picture = pygame.transform.scale(pygame.image.load(path), (SIZE, SIZE))
        self.grid = {(r, c): (r, c) for r in range(rows) for c in range(cols)}
        self.gap = (rows - 1, cols - 1)

    def rect(self, row, col):
        width, height = SIZE // self.cols, SIZE // self.rows
        return pygame.Rect(col * width, row * height, width, height)

    def move_gap(self, step):
        target = (self.gap[0] + step[0], self.gap[1] + step[1])
        if target in self.grid:
            self.grid[self.gap], self.grid[target] = self.grid[target], self.grid[self.gap]
            self.gap = target

    def draw(self):
        self.screen.fill("black")
        for place, home in self.grid.items():
            if place != self.gap:
                self.screen.blit(self.picture, self.rect(*place), self.rect(*home))
        pygame.display.flip()

    def run(self):
        for _ in range(5):
            self.draw()
            pygame.time.wait(40)
            for _ in range(100):
                self.move_gap(random.choice(list(STEPS.values())))
        while True:
            self.draw()
            event = pygame.event.wait()
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key in STEPS:
                self.move_gap(STEPS[event.key])
                if all(place == home for place, home in self.grid.items()):
                    print("The picture is whole again.")
                    return


pygame.display.init()
Game(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])).run()
