import heapq
import itertools


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def isEmpty(self):
        return not self.items


class Queue(Stack):
    def pop(self):
        return self.items.pop(0)


class PriorityQueue(Stack):
    tickets = itertools.count()

    def push(self, item, priority):
        heapq.heappush(self.items, (priority, next(self.tickets), item))

    def pop(self):
        return heapq.heappop(self.items)[-1]


def raiseNotDefined():
    raise NotImplementedError
