import sys


class Node:
    def __init__(self, state, parent, action):
        self.state, self.parent, self.action = state, parent, action


class QueueFrontier:
    def __init__(self):
        self.nodes = []

    def add(self, node):
        self.nodes.append(node)

    def contains_state(self, state):
        return state in [node.state for node in self.nodes]

    def empty(self):
        return self.nodes == []

    def remove(self):
        first, self.nodes = self.nodes[0], self.nodes[1:]
        return first


class Maze:
    def __init__(self, filename):
        with open(filename) as file:
            lines = file.read().splitlines()
        for letter in "AB":
            if "".join(lines).count(letter) != 1:
                raise Exception(f"the maze needs exactly one {letter}")
        self.height = len(lines)
        self.width = max(map(len, lines))
        lines = [line.ljust(self.width) for line in lines]
        self.walls = [[letter not in " AB" for letter in line] for line in lines]
        for i, line in enumerate(lines):
            if "A" in line:
                self.start = (i, line.index("A"))
            if "B" in line:
                self.goal = (i, line.index("B"))
        self.solution = None

    def print(self):
        on_path = self.solution[1] if self.solution else []
        for i in range(self.height):
            for j in range(self.width):
                sign = "█" if self.walls[i][j] else "*" if (i, j) in on_path else " "
                print({self.start: "A", self.goal: "B"}.get((i, j), sign), end="")
            print()

    def neighbors(self, state):
        i, j = state
        ways = {"up": (i - 1, j), "down": (i + 1, j), "left": (i, j - 1), "right": (i, j + 1)}
        for action, (r, c) in ways.items():
            if 0 <= r < self.height and 0 <= c < self.width and not self.walls[r][c]:
                yield action, (r, c)

    def solve(self):
        self.num_explored = 0
        self.explored = set()
        frontier = QueueFrontier()
        frontier.add(Node(self.start, None, None))
        while not frontier.empty():
            node = frontier.remove()
            self.num_explored += 1
            if node.state == self.goal:
                actions, cells = [], []
                while node.parent:
                    actions.insert(0, node.action)
                    cells.insert(0, node.state)
                    node = node.parent
                self.solution = (actions, cells)
                return
            self.explored.add(node.state)
            for action, state in self.neighbors(node.state):
                if state not in self.explored and not frontier.contains_state(state):
                    frontier.add(Node(state, node, action))
        raise Exception("no solution")


if len(sys.argv) != 2:
    sys.exit("Usage: python maze.py maze.txt")

m = Maze(sys.argv[1])
m.solve()
print("States Explored:", m.num_explored)
m.print()
