def explore(maze, here, exit_cell, visited, path):
    row, col = here
    if row < 0 or col < 0 or row >= len(maze) or col >= len(maze[0]):
        return False
    if maze[row][col] == "X" or here in visited:
        return False
    visited.add(here)
    path.append(here)
    if here == exit_cell:
        return True
    for step in [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]:
        if explore(maze, step, exit_cell, visited, path):
            return True
    path.pop()
    return False


def solve_maze(maze, entrance, exit_cell):
    path = []
    if explore(maze, entrance, exit_cell, set(), path):
        return path
    return None


if __name__ == "__main__":
    maze = [
        [" ", "X", " ", " "],
        [" ", "X", " ", "X"],
        [" ", " ", " ", " "],
    ]
    print("Solution:", solve_maze(maze, (0, 0), (0, 3)))
