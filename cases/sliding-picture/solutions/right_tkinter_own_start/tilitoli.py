"""Reads kep.jpg, asks for the rows on the console and for the columns in a form."""

import random
import tkinter as tk
from tkinter import messagebox

from PIL import Image, ImageTk

SIDE = 72


class Board(tk.Frame):
    def __init__(self, master, rows, cols):
        super().__init__(master, bg="#c08070")
        picture = Image.open("kep.jpg").resize((cols * SIDE, rows * SIDE))
        self.gap = (rows - 1, cols - 1)
        self.places, self.buttons, self.images = {}, {}, []
        for home in [(r, c) for r in range(rows) for c in range(cols)][:-1]:
            top, left = home[0] * SIDE, home[1] * SIDE
            image = ImageTk.PhotoImage(picture.crop((left, top, left + SIDE, top + SIDE)))
            self.images.append(image)
            self.buttons[home] = tk.Button(self, image=image, command=lambda h=home: self.play(h))
            self.places[home] = home
        for _ in range(301):
            self.slide(random.choice(self.movable()))
        self.arrange()

    def movable(self):
        row, col = self.gap
        return [h for h, (r, c) in self.places.items() if abs(r - row) + abs(c - col) == 1]

    def slide(self, home):
        self.places[home], self.gap = self.gap, self.places[home]

    def arrange(self):
        for home, (row, col) in self.places.items():
            self.buttons[home].grid(row=row, column=col)

    def play(self, home):
        if home not in self.movable():
            messagebox.showwarning("Tili-toli", "That tile is stuck.")
            return
        self.slide(home)
        self.arrange()
        if all(home == place for home, place in self.places.items()):
            messagebox.showinfo("Tili-toli", "Well done!")


def start():
    board = Board(root, rows, int(entry.get()))
    form.destroy()
    board.pack()


rows = int(input("Rows: "))
root = tk.Tk()
form = tk.Frame(root, width=200, height=80)
form.pack()
entry = tk.Entry(form)
entry.place(x=10, y=10, width=180, height=24)
entry.focus()
tk.Button(form, text="Start", command=start).place(x=10, y=44, width=180, height=28)
root.mainloop()
