def neighbors(grid, cell):
    """The cells that one move leads to."""
    for dr, dc in [(-1, 0), (0, 1), (1, 0), (0, -1)]:
        r, c = cell[0] + dr, cell[1] + dc
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
            if grid[r][c] != -1:
                yield (r, c)


def gridstep_solve(grid, start, goal):
    """The path from start to goal, or None if there is none.

    grid[row][col] is the cost of entering a cell, or -1
    for a wall. A cell is (row, col). A path is a list of
    cells, with both of its ends.
    """
    frontier = [start]
    parent = {start: None}
    while frontier:
        cell = frontier.pop(0)
        # Is it the goal? If so, follow parent back.
        for near in neighbors(grid, cell):
            if near not in parent:
                # Note its parent, and queue it.
                pass
    return None
