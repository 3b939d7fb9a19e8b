import heapq
import itertools


def build_path(via, cell):
    path = [cell]
    while path[0] in via:
        path.insert(0, via[path[0]])
    return path


def dijkstra(weights, start, goal):
    """Entering a cell costs its weight, times 1.414... on a diagonal. None is a wall."""
    distance = {start: 0}
    via = {}
    heap = [(0, start)]
    while heap:
        _, cell = heapq.heappop(heap)
        if cell == goal:
            return build_path(via, cell)
        for down, right in itertools.product([-1, 0, 1], repeat=2):
            r, c = step = cell[0] + down, cell[1] + right
            if step == cell or not (0 <= r < len(weights) and 0 <= c < len(weights[0])):
                continue
            if weights[r][c] is None:
                continue
            total = distance[cell] + weights[r][c] * (2**0.5 if down and right else 1)
            old = distance.get(step)
            if old is None or total < old - 1e-9:
                distance[step] = total
                via[step] = cell
                if old is not None:
                    heap.remove((old, step))
                    heapq.heapify(heap)
                heapq.heappush(heap, (total, step))
    return None


print(dijkstra([[1, 5, 1], [2, None, 1], [1, 1, 3]], (0, 0), (2, 2)))
