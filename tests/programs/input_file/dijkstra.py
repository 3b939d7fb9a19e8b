from heapq import heappop, heappush

with open("input.txt") as f:
    n, m = map(int, f.readline().split())
    board = [list(map(int, f.readline().split())) for _ in range(n)]
    sr, sc = map(int, f.readline().split())
    tr, tc = map(int, f.readline().split())

INF = 10**9
dist = [[INF] * m for _ in range(n)]
prev = [[None] * m for _ in range(n)]
dist[sr][sc] = 0
pq = [(0, sr, sc)]
dr = [1, -1, 0, 0]
dc = [0, 0, 1, -1]

while pq:
    d, r, c = heappop(pq)
    if d > dist[r][c]:
        continue
    for k in range(4):
        nr, nc = r + dr[k], c + dc[k]
        if 0 <= nr < n and 0 <= nc < m and board[nr][nc] != -1:
            nd = d + board[nr][nc]
            if nd < dist[nr][nc]:
                dist[nr][nc] = nd
                prev[nr][nc] = (r, c)
                heappush(pq, (nd, nr, nc))

with open("output.txt", "w") as out:
    if dist[tr][tc] == INF:
        out.write("No path found\n")
    else:
        cells = []
        at = (tr, tc)
        while at:
            cells.append(at)
            at = prev[at[0]][at[1]]
        out.write(f"Total cost: {dist[tr][tc]}\n")
        out.write("Path: " + " -> ".join(str(p) for p in reversed(cells)) + "\n")
