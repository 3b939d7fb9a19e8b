import math
from queue import PriorityQueue

LEVEL = [
    "........",
    "..####..",
    ".....#..",
    ".###.#..",
    "........",
]


def estimate(p, q):
    dx, dy = abs(p[0] - q[0]), abs(p[1] - q[1])
    return max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)


def walkable(level, x, y):
    return 0 <= x < len(level[0]) and 0 <= y < len(level) and level[y][x] != "#"


def neighbours(level, pos):
    x, y = pos
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            if (dx or dy) and walkable(level, x + dx, y + dy):
                # no squeezing past a corner
                if walkable(level, x + dx, y) and walkable(level, x, y + dy):
                    yield (x + dx, y + dy), math.hypot(dx, dy)


def find_path(source, target, level):
    frontier = PriorityQueue()
    frontier.put((0, source))
    previous = {source: None}
    cost_so_far = {source: 0}
    while not frontier.empty():
        pos = frontier.get()[1]
        if pos == target:
            break
        for nxt, step in neighbours(level, pos):
            new_cost = cost_so_far[pos] + step
            if new_cost < cost_so_far.get(nxt, math.inf):
                cost_so_far[nxt] = new_cost
                previous[nxt] = pos
                frontier.put((new_cost + estimate(nxt, target), nxt))

    if target not in previous:
        return None
    route = []
    pos = target
    while pos is not None:
        route.append(pos)
        pos = previous[pos]
    route.reverse()
    return route


if __name__ == "__main__":
    for x, y in find_path((0, 0), (7, 3), LEVEL):
        print(f"x={x} y={y}")
