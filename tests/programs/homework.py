import heapq

d_row = [-1, 0, 1, 0]
d_col = [0, 1, 0, -1]


def astar_search(grid, start, goal):
    """grid has 0 for free and 1 for an obstacle. Returns the path, or [] if there is none."""
    counter = 0
    frontier = [(0, counter, start)]
    parent = {start: None}
    steps = {start: 0}
    visited = set()
    while frontier:
        node = heapq.heappop(frontier)[2]
        if node in visited:
            continue
        visited.add(node)
        if node == goal:
            break
        for k in range(4):
            row, col = node[0] + d_row[k], node[1] + d_col[k]
            if row < 0 or col < 0 or row >= len(grid) or col >= len(grid[0]):
                continue
            if grid[row][col] == 0 and (row, col) not in visited:
                parent[(row, col)] = node
                steps[(row, col)] = steps[node] + 1
                counter += 1
                f = steps[(row, col)] + abs(row - goal[0]) + abs(col - goal[1])
                heapq.heappush(frontier, (f, counter, (row, col)))

    path = []
    node = goal if goal in visited else None
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]
