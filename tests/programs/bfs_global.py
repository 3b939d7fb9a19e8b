GRID = [
    [0, 0, 1, 0, 0],
    [1, 0, 1, 0, 1],
    [0, 0, 0, 0, 0],
    [0, 1, 1, 1, 0],
]
ROWS = 4
COLS = 5
START = (0, 0)
GOAL = (3, 4)


def get_neighbors(cell):
    r, c = cell
    result = []
    if r > 0 and GRID[r - 1][c] == 0:
        result.append((r - 1, c))
    if r < ROWS - 1 and GRID[r + 1][c] == 0:
        result.append((r + 1, c))
    if c > 0 and GRID[r][c - 1] == 0:
        result.append((r, c - 1))
    if c < COLS - 1 and GRID[r][c + 1] == 0:
        result.append((r, c + 1))
    return result


def bfs():
    queue = [[START]]
    visited = [START]
    while queue:
        path = queue.pop(0)
        cell = path[-1]
        if cell == GOAL:
            print("Shortest path:", path)
            return
        for neighbor in get_neighbors(cell):
            if neighbor not in visited:
                visited.append(neighbor)
                queue.append(path + [neighbor])
    print("The goal cannot be reached")


bfs()
