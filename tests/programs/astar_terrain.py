# Each number is what it costs to step onto that square. 0 means you cannot.
terrain = [
    [1, 3, 1, 1, 2],
    [1, 0, 0, 5, 1],
    [2, 1, 4, 0, 1],
    [9, 1, 1, 1, 1],
]


def h(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def adjacent(terrain, cell):
    r, c = cell
    around = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
    inside = [(i, j) for i, j in around if 0 <= i < len(terrain) and 0 <= j < len(terrain[0])]
    return [(i, j) for i, j in inside if terrain[i][j] != 0]


def a_star_search(start, goal, terrain):
    open_set = {start}
    closed_set = set()
    g = {start: 0}
    f = {start: h(start, goal)}
    parent = {start: start}

    while open_set:
        n = min(open_set, key=lambda cell: f[cell])
        if n == goal:
            path = [n]
            while parent[n] != n:
                n = parent[n]
                path.append(n)
            path.reverse()
            return path, g[goal]
        open_set.remove(n)
        closed_set.add(n)

        for m in adjacent(terrain, n):
            if m in closed_set:
                continue
            new_g = g[n] + terrain[m[0]][m[1]]
            if m not in open_set:
                open_set.add(m)
                parent[m], g[m] = n, new_g
                f[m] = new_g + h(m, goal)
            elif new_g < g[m]:
                parent[m], g[m] = n, new_g
                f[m] = g[m] + h(m, goal)
    return None, float("inf")


path, cost = a_star_search((0, 0), (3, 4), terrain)
print("Path:", path)
print("Cost:", cost)
