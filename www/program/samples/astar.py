from heapq import heappop, heappush


def h(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def astar(maze, start, goal):
    heap, g, parent = [(0, start)], {start: 0}, {}
    while heap:
        _, cell = heappop(heap)
        if cell == goal:
            return walk_back(parent, goal)
        for near in neighbors(maze, cell):
            if near not in g:
                g[near] = g[cell] + 1
                parent[near] = cell
                f = g[near] + h(near, goal)
                heappush(heap, (f, near))
    return None


def neighbors(maze, cell):
    for dr, dc in [(-1, 0), (0, 1), (1, 0), (0, -1)]:
        r, c = cell[0] + dr, cell[1] + dc
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]):
            if maze[r][c] != 1:
                yield (r, c)


def walk_back(parent, cell):
    path = [cell]
    while cell in parent:
        cell = parent[cell]
        path.append(cell)
    return path[::-1]


maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
print(astar(maze, (0, 0), (2, 0)))
