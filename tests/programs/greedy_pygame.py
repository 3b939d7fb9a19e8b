import heapq
import sys

import pygame

SIZE = 40
pygame.init()
screen = pygame.display.set_mode((6 * SIZE, 4 * SIZE))
pygame.display.set_caption("Greedy best-first search")

tiles = [
    [0, 0, 0, 0, 1, 0],
    [0, 1, 1, 0, 1, 0],
    [0, 0, 1, 0, 0, 0],
    [1, 0, 0, 0, 1, 0],
]


def paint(cell, color):
    pygame.draw.rect(screen, color, (cell[1] * SIZE, cell[0] * SIZE, SIZE, SIZE))
    pygame.display.update()
    pygame.time.delay(50)


def greedy_best_first(tiles, start, goal):
    frontier = [(0, start)]
    came_from = {start: None}
    while frontier:
        current = heapq.heappop(frontier)[1]
        paint(current, (255, 200, 0))
        if current == goal:
            path = []
            while current:
                path.append(current)
                current = came_from[current]
            return list(reversed(path))
        for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            y, x = current[0] + dy, current[1] + dx
            if 0 <= y < len(tiles) and 0 <= x < len(tiles[0]) and not tiles[y][x]:
                if (y, x) not in came_from:
                    came_from[(y, x)] = current
                    heapq.heappush(frontier, (abs(y - goal[0]) + abs(x - goal[1]), (y, x)))
    return []


for cell in greedy_best_first(tiles, (0, 0), (0, 5)):
    paint(cell, (0, 200, 0))

while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            pygame.quit()
            sys.exit()
    pygame.display.flip()
