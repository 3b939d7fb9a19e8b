const numbers = require("node:fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [rows, cols] = numbers.splice(0, 2);
const grid = Array.from({ length: rows }, () => numbers.splice(0, cols));
const [startRow, startCol, goalRow, goalCol] = numbers;

function shortestPath() {
  const queue = [[[startRow, startCol]]];
  grid[startRow][startCol] = 1;
  while (queue.length > 0) {
    const path = queue.shift();
    const [row, col] = path.at(-1);
    if (row === goalRow && col === goalCol) return path;
    for (let k = 0; k < 4; k++) {
      const [r, c] = [row + [1, 0, -1, 0][k], col + [0, 1, 0, -1][k]];
      if (grid[r]?.[c] === 0) {
        grid[r][c] = 1;
        queue.push([...path, [r, c]]);
      }
    }
  }
}

const path = shortestPath();
console.log(path ? `Path: ${path.map(([r, c]) => `(${r}, ${c})`).join(" ")}` : "No path");
