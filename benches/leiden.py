"""Runs igraph's Leiden until it settles, and prints the seconds and the modularity after each pass.

usage: python benches/leiden.py EDGES.txt
"""

import random
import sys
import time

import igraph


def main(path: str) -> None:
    random.seed(0)
    graph = igraph.Graph.Read_Edgelist(path, directed=False)
    labels, best, seconds = None, -1.0, 0.0
    while True:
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
    main(sys.argv[1])
