# 1 = corridor, 0 = wall
def dfs(maze, start_row, start_col, end_row, end_col):
    stack = [(start_row, start_col, [])]
    visited = set()
    while stack:
        row, col, trail = stack.pop()
        if (row, col) in visited:
            continue
        visited.add((row, col))
        trail = trail + [(row, col)]
        if row == end_row and col == end_col:
            return trail
        for r, c in [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]:
            if r in range(len(maze)) and c in range(len(maze[0])) and maze[r][c] == 1:
                stack.append((r, c, trail))
    return -1


example = [[1, 1, 0, 1], [0, 1, 1, 1], [1, 1, 0, 1]]
print(dfs(example, 0, 0, 2, 3))
