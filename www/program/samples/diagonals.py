import heapq

MOVES = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def find_path(grid, start, goal):
    """0 is floor and 1 is a wall. Every move costs 1."""
    rows, cols = len(grid), len(grid[0])
    frontier = [(distance(start, goal), start)]
    cost, route = {start: 0}, {start: [start]}
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            return route[cell]
        for dr, dc in MOVES:
            near = r, c = cell[0] + dr, cell[1] + dc
            if not (0 <= r < rows and 0 <= c < cols) or grid[r][c] == 1:
                continue
            g = cost[cell] + 1
            if near not in cost or g < cost[near]:
                cost[near] = g
                route[near] = route[cell] + [near]
                f = g + distance(near, goal)
                heapq.heappush(frontier, (f, near))
    return None
