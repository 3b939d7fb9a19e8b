# A search along a corridor of three cells, whose g is wrong at the second.
version: 1.4.0
events:
  - { type: source, id: a, x: 0, y: 0 }
  - { type: destination, id: c, x: 2, y: 0 }
  - { type: generating, id: a, pId: null, x: 0, y: 0, g: 0, f: 2 }
  - { type: expanding, id: a, pId: null, x: 0, y: 0, g: 0, f: 2 }
  - { type: generating, id: b, pId: a, x: 1, y: 0, g: 41, f: 42 }
  - { type: closing, id: a }
  - { type: expanding, id: b, pId: a, x: 1, y: 0, g: 41, f: 42 }
  - { type: generating, id: c, pId: b, x: 2, y: 0, g: 42, f: 42 }
  - { type: closing, id: b }
  - { type: expanding, id: c, pId: b, x: 2, y: 0, g: 42, f: 42 }
  - { type: end, id: c }
