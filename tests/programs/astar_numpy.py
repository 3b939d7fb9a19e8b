import heapq

import matplotlib.pyplot as plt
import numpy as np

STEPS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def distance(a, b):
    return np.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


def plan(occupancy, start, goal):
    height, width = occupancy.shape
    g = np.full((height, width), np.inf)
    done = np.zeros((height, width), dtype=bool)
    g[start] = 0
    parents = {}
    heap = [(0.0, start)]
    while heap:
        cell = heapq.heappop(heap)[1]
        if done[cell]:
            continue
        done[cell] = True
        if cell == goal:
            route = [cell]
            while route[-1] != start:
                route.append(parents[route[-1]])
            return np.array(route[::-1])
        for i, j in STEPS:
            near = (cell[0] + i, cell[1] + j)
            if 0 <= near[0] < height and 0 <= near[1] < width and occupancy[near] == 0:
                cost = g[cell] + distance(cell, near)
                if not done[near] and cost < g[near]:
                    g[near] = cost
                    parents[near] = cell
                    heapq.heappush(heap, (cost + distance(near, goal), near))
    return False


world = np.zeros((10, 12), dtype=int)
world[2:8, 5] = 1
world[7, 2:6] = 1
route = plan(world, (4, 1), (8, 10))

fig, ax = plt.subplots(figsize=(6, 6))
ax.imshow(world, cmap=plt.cm.binary)
ax.plot(route[:, 1], route[:, 0], color="red")
plt.show()
