"""Crops the picture to square tiles, starts solved until R is pressed, and polls the mouse."""

import random
import sys

import pygame

TILE, BORDER, SLIDE_FRAMES = 110, 5, 4
rows, cols = int(sys.argv[2]), int(sys.argv[3])

pygame.init()
screen = pygame.display.set_mode((cols * TILE, rows * TILE))
font = pygame.font.Font(None, 48)
picture = pygame.image.load(sys.argv[1])
middle = screen.get_rect().fit(picture.get_rect())
picture = pygame.transform.smoothscale(picture.subsurface(middle), screen.get_size())

homes = [(x, y) for y in range(rows) for x in range(cols)]
tiles = {home: home for home in homes[:-1]}
gap = homes[-1]


def square(place):
    return pygame.Rect(place[0] * TILE, place[1] * TILE, TILE, TILE).inflate(-BORDER, -BORDER)


def movable():
    return [(x, y) for x, y in tiles if abs(x - gap[0]) + abs(y - gap[1]) == 1]


def slide(place):
    global gap
    tiles[gap] = tiles.pop(place)
    gap = place


clock = pygame.time.Clock()
playing = won = was_down = False
sliding, frames_left = None, 0
while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            for _ in range(401):
                slide(random.choice(movable()))
            playing, won = True, False

    mouse, down = pygame.mouse.get_pos(), pygame.mouse.get_pressed()[0]
    pointed = (mouse[0] // TILE, mouse[1] // TILE)
    if frames_left:
        frames_left -= 1
    elif playing and all(place == home for place, home in tiles.items()):
        playing, won = False, True
    elif playing and down and not was_down and pointed in movable():
        sliding, frames_left = gap, SLIDE_FRAMES
        slide(pointed)
    was_down = down

    screen.fill("darkorange")
    if won:
        screen.blit(font.render("You win!", True, "black"), (40, 40))
    else:
        for place, home in tiles.items():
            rect = square(place)
            if place == sliding:
                way = pygame.Vector2(gap) - place
                rect.move_ip(way * TILE * frames_left / (SLIDE_FRAMES + 1))
            screen.blit(picture, rect, square(home))
            if place == pointed:
                pygame.draw.rect(screen, "yellow", rect, 4)
    pygame.display.flip()
    clock.tick(40)
