from collections import deque

rows, cols = map(int, input().split())
maze = [input().strip() for _ in range(rows)]

for i in range(rows):
    for j in range(cols):
        if maze[i][j] == "S":
            start = (i, j)

q = deque([(start, "")])
seen = {start}
answer = None
while q:
    (i, j), moves = q.popleft()
    if maze[i][j] == "G":
        answer = moves
        break
    for letter, di, dj in (("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)):
        a, b = i + di, j + dj
        if 0 <= a < rows and 0 <= b < cols and maze[a][b] != "#" and (a, b) not in seen:
            seen.add((a, b))
            q.append(((a, b), moves + letter))

if answer is None:
    print("No path")
else:
    print("Steps:", len(answer))
    print("Moves:", answer)
