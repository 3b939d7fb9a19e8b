from heapq import heappop, heappush

offsets = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def is_legal(maze, pos):
    i, j = pos
    return 0 <= i < len(maze) and 0 <= j < len(maze[0]) and maze[i][j] != "*"


def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def a_star(maze, start, goal):
    pq = [(0, start)]
    predecessors = {start: None}
    g_values = {start: 0}
    while pq:
        cell = heappop(pq)[1]
        if cell == goal:
            path = []
            while cell is not None:
                path = [cell] + path
                cell = predecessors[cell]
            return path
        for direction in ["up", "right", "down", "left"]:
            di, dj = offsets[direction]
            neighbour = (cell[0] + di, cell[1] + dj)
            if is_legal(maze, neighbour) and neighbour not in g_values:
                g_values[neighbour] = g_values[cell] + 1
                predecessors[neighbour] = cell
                heappush(pq, (g_values[neighbour] + manhattan(neighbour, goal), neighbour))
    return None


if __name__ == "__main__":
    maze = [list("   "), list("** "), list("   ")]
    assert len(a_star(maze, (0, 0), (2, 0))) == 7
