from collections import deque


def bfs(maze, start, goal):
    rows, cols = len(maze), len(maze[0])
    queue, parent = deque([start]), {start: None}
    while queue:
        cell = queue.popleft()
        print("expanding", cell)
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = parent[cell]
            return path[::-1]
        for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            near = r, c = cell[0] + dr, cell[1] + dc
            if r < rows and c < cols and maze[r][c] != "#":
                if near not in parent:
                    parent[near] = cell
                    queue.append(near)
    return None


maze = ["..#", "#..", "#.."]
print(bfs(maze, (0, 0), (2, 2)))
