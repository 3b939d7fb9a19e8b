from graph import Graph


def cheapest_route(graph, origin, destination):
    waiting = [(0, [origin])]
    settled = set()
    while waiting:
        waiting.sort(key=lambda item: item[0])
        length, route = waiting.pop(0)
        town = route[-1]
        if town == destination:
            return route
        if town not in settled:
            settled.add(town)
            for other, extra in graph.leaving(town):
                waiting.append((length + extra, route + [other]))


def gridstep_solve(grid, start, goal):
    graph = Graph()
    floor = {(r, c): v for r, row in enumerate(grid) for c, v in enumerate(row) if v != -1}
    for r, c in floor:
        for other in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if other in floor:
                graph.connect((r, c), other, floor[other])
    return cheapest_route(graph, tuple(start), tuple(goal))
