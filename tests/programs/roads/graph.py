class Graph:
    def __init__(self):
        self.edges = {}

    def connect(self, a, b, length):
        self.edges.setdefault(a, []).append((b, length))

    def leaving(self, a):
        return self.edges.get(a, [])
