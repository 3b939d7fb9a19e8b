import tkinter as tk
from collections import deque
from tkinter import messagebox

CELL = 30


class App(tk.Tk):
    def __init__(self):
        super().__init__()
        self.title("Maze solver")
        self.cells = [[0] * 10 for _ in range(10)]
        self.start = (0, 0)
        self.end = (9, 9)
        self.path = []
        self.canvas = tk.Canvas(self, width=10 * CELL, height=10 * CELL)
        self.canvas.bind("<Button-1>", self.toggle_wall)
        self.canvas.pack()
        tk.Button(self, text="Solve", command=self.on_solve).pack()

    def toggle_wall(self, event):
        row, col = event.y // CELL, event.x // CELL
        self.cells[row][col] = 1 - self.cells[row][col]
        self.fill(row, col, "black" if self.cells[row][col] else "white")

    def fill(self, row, col, color):
        x, y = col * CELL, row * CELL
        self.canvas.create_rectangle(x, y, x + CELL, y + CELL, fill=color)
        self.update()

    def on_solve(self):
        self.path = []
        todo = deque([self.start])
        parent = {self.start: None}
        while todo:
            row, col = todo.popleft()
            self.fill(row, col, "light blue")
            for r, c in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
                if 0 <= r < len(self.cells) and 0 <= c < len(self.cells[0]):
                    if self.cells[r][c] != 1 and (r, c) not in parent:
                        parent[r, c] = (row, col)
                        todo.append((r, c))
        if self.end not in parent:
            messagebox.showinfo("Maze solver", "There is no path")
            return
        cell = self.end
        while cell is not None:
            self.path.insert(0, cell)
            self.fill(*cell, "yellow")
            cell = parent[cell]


App().mainloop()
