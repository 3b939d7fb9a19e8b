import util


class SearchProblem:
    def getStartState(self):
        raise NotImplementedError


def depthFirstSearch(problem):
    return graphSearch(problem, util.Stack())


def breadthFirstSearch(problem):
    return graphSearch(problem, util.Queue())


def graphSearch(problem, fringe):
    fringe.push((problem.getStartState(), []))
    seen = set()
    while not fringe.isEmpty():
        state, plan = fringe.pop()
        if problem.isGoalState(state):
            return plan
        if state not in seen:
            seen.add(state)
            for successor, action, _ in problem.getSuccessors(state):
                fringe.push((successor, plan + [action]))
    return []


def nullHeuristic(state, problem=None):
    return 0


def uniformCostSearch(problem):
    return aStarSearch(problem)


def aStarSearch(problem: SearchProblem, heuristic=nullHeuristic):
    "*** YOUR CODE HERE ***"
    fringe = util.PriorityQueue()
    fringe.push((problem.getStartState(), [], 0), 0)
    expanded = set()
    while not fringe.isEmpty():
        state, actions, cost = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state in expanded:
            continue
        expanded.add(state)
        for nextState, action, stepCost in problem.getSuccessors(state):
            newCost = cost + stepCost
            priority = newCost + heuristic(nextState, problem)
            fringe.push((nextState, actions + [action], newCost), priority)
    return []


bfs = breadthFirstSearch
dfs = depthFirstSearch
astar = aStarSearch
ucs = uniformCostSearch
