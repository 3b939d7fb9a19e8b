import heapq
import math

DIRECTIONS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


def read_input(name):
    with open(name) as file:
        lines = [[int(word) for word in line.split()] for line in file if line.strip()]
    n = lines[0][0]
    return n, lines[1 : n + 1], tuple(lines[n + 1]), tuple(lines[n + 2])


def euclidean(a, b):
    return math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


def fly(n, city, start, destination):
    heap = [(euclidean(start, destination), start, 0, [start])]
    energy = {start: 0}
    while heap:
        _, cell, used, path = heapq.heappop(heap)
        if used > energy[cell]:
            continue
        if cell == destination:
            return used, path
        for di, dj in DIRECTIONS:
            i, j = cell[0] + di, cell[1] + dj
            if 0 <= i < n and 0 <= j < n and city[i][j] != -1:
                total = used + city[i][j]
                if total < energy.get((i, j), math.inf):
                    energy[i, j] = total
                    f = total + euclidean((i, j), destination)
                    heapq.heappush(heap, (f, (i, j), total, path + [(i, j)]))
    return None, None


def main():
    cost, path = fly(*read_input("input.txt"))
    if path is None:
        text = "No path found"
    else:
        text = f"Optimal cost: {cost}\nPath: " + " → ".join(map(str, path))
    print(text)
    with open("output.txt", "w", encoding="utf-8") as file:
        file.write(text + "\n")


if __name__ == "__main__":
    main()
