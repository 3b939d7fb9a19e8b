from __future__ import annotations

import heapq
from dataclasses import dataclass, field


@dataclass(order=True)
class Entry:
    priority: int
    cell: tuple = field(compare=False)


class Pathfinder:
    """A* over a grid of costs, where -1 is blocked."""

    DIRECTIONS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}

    def __init__(self, grid: list[list[int]]):
        self.grid = grid
        self.height = len(grid)
        self.width = len(grid[0])

    def is_free(self, row: int, col: int) -> bool:
        return 0 <= row < self.height and 0 <= col < self.width and self.grid[row][col] != -1

    def solve(self, start, goal) -> list | None:
        queue = [Entry(0, start)]
        best = {start: 0}
        self.parents = {}
        while queue:
            here = heapq.heappop(queue).cell
            if here == goal:
                return self.trace_back(goal)
            for d_row, d_col in self.DIRECTIONS.values():
                there = (here[0] + d_row, here[1] + d_col)
                if not self.is_free(*there):
                    continue
                cost = best[here] + self.grid[there[0]][there[1]]
                if there in best and best[there] <= cost:
                    continue
                best[there] = cost
                self.parents[there] = here
                remaining = abs(goal[0] - there[0]) + abs(goal[1] - there[1])
                heapq.heappush(queue, Entry(cost + remaining, there))
        return None

    def trace_back(self, cell):
        if cell not in self.parents:
            return [cell]
        return self.trace_back(self.parents[cell]) + [cell]


if __name__ == "__main__":
    finder = Pathfinder([[1, 4, 1], [1, -1, 1], [2, 1, 1]])
    print(finder.solve((0, 0), (2, 2)))
