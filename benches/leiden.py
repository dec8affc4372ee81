"""Runs igraph's Leiden, and prints the seconds and the modularity after each pass.

It ends once it settles, reaches MODULARITY, or has run for SECONDS.

usage: python benches/leiden.py EDGES.txt [MODULARITY SECONDS]
"""

import math
import random
import sys
import time

import igraph


def main(path: str, goal: float = math.inf, most_seconds: float = math.inf) -> None:
    random.seed(0)
    graph = igraph.Graph.Read_Edgelist(path, directed=False)
    labels, best, seconds = None, -1.0, 0.0
    while best < goal and seconds < most_seconds:
        start = time.perf_counter()
        found = graph.community_leiden(
            "modularity", initial_membership=labels, n_iterations=1
        )
        seconds += time.perf_counter() - start
        print(seconds, found.modularity)
        if found.modularity <= best:
            return
        labels, best = found.membership, found.modularity


if __name__ == "__main__":
    main(sys.argv[1], *map(float, sys.argv[2:]))
