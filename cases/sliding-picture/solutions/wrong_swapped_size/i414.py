import random
import sys
import time
import tkinter as tk

from PIL import Image, ImageTk

SPACE = 2
picture = Image.open(sys.argv[1])
cols, rows = int(sys.argv[2]), int(sys.argv[3])
width, height = picture.width // cols, picture.height // rows
removed = rows * cols - 1
goal = list(range(rows * cols))


def solvable(order):
    tiles = [tile for tile in order if tile != removed]
    inversions = sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :])
    if cols % 2 == 0:
        inversions += removed // cols - order.index(removed) // cols
    return inversions % 2 == 0


def cut(tile):
    left, top = tile % cols * width, tile // cols * height
    return ImageTk.PhotoImage(picture.crop((left, top, left + width, top + height)))


def draw():
    canvas.delete("all")
    for place, tile in enumerate(order):
        x, y = place % cols * (width + SPACE), place // cols * (height + SPACE)
        if tile != removed:
            canvas.create_image(x, y, image=pieces[tile], anchor="nw")
            canvas.create_text(x + width / 2, y + height / 2, text=tile + 1, font=("", 24))


def click(event):
    col, row = event.x // (width + SPACE), event.y // (height + SPACE)
    place, gap = row * cols + col, order.index(removed)
    if row < rows and col < cols and abs(row - gap // cols) + abs(col - gap % cols) == 1:
        order[gap], order[place] = order[place], removed
        moves.set(moves.get() + 1)
        draw()
        if order == goal:
            root.title("Solved!")


def tick():
    clock["text"] = f"Time: {time.monotonic() - started:.0f} s"
    root.after(250, tick)


order = goal[:]
while order == goal or not solvable(order):
    random.shuffle(order)

root = tk.Tk()
root.title("Tili-toli")
pieces = [cut(tile) for tile in goal]
canvas = tk.Canvas(root, width=cols * (width + SPACE), height=rows * (height + SPACE), bg="white")
canvas.pack()
canvas.bind("<Button-1>", click)
moves, started = tk.IntVar(), time.monotonic()
clock = tk.Label(root)
clock.pack(side="left")
tk.Label(root, textvariable=moves).pack(side="right")
draw()
tick()
root.mainloop()
