class Node:
    def __init__(self, position, parent=None):
        self.position = position
        self.parent = parent
        self.g = 0
        self.h = 0
        self.f = 0


MOVES = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def search(maze, start, end):
    """Returns the list of cells from start to end, moving like a chess king"""
    open_list = [Node(start)]
    closed_list = []

    while len(open_list) > 0:
        best = 0
        for i in range(len(open_list)):
            if open_list[i].f < open_list[best].f:
                best = i
        node = open_list.pop(best)
        closed_list.append(node.position)

        if node.position == end:
            path = []
            while node is not None:
                path.insert(0, node.position)
                node = node.parent
            return path

        for move in MOVES:
            row = node.position[0] + move[0]
            col = node.position[1] + move[1]
            if row < 0 or row > len(maze) - 1 or col < 0 or col > len(maze[0]) - 1:
                continue
            if maze[row][col] != 0:
                continue
            child = Node((row, col), node)
            if child.position in closed_list:
                continue

            child.g = node.g + 1
            child.h = max(abs(row - end[0]), abs(col - end[1]))
            child.f = child.g + child.h

            same = [n for n in open_list if n.position == child.position]
            if same and same[0].g <= child.g:
                continue
            if same:
                open_list.remove(same[0])
            open_list.append(child)

    print("Couldn't get a path to destination")
    return []


def main():
    maze = [
        [0, 0, 0, 1, 0, 0],
        [0, 0, 0, 1, 0, 0],
        [0, 1, 0, 1, 0, 0],
        [0, 1, 0, 0, 0, 0],
        [0, 0, 0, 1, 0, 0],
    ]
    print(search(maze, (0, 0), (1, 5)))


main()
