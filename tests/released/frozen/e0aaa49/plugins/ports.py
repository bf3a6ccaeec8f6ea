"""A fairness figure: it reads the movement graph, and `balance` evens it out."""

from mapgen import Medium, MoveGraph, figure


@figure(gap=2)
def ports(graph: MoveGraph, capital: int) -> int:
    """Land provinces on a coast, at most two moves from the capital."""

    def is_port(site: int) -> bool:
        is_coastal = any(graph.sites[n].medium == Medium.SEA for n in graph.neighbours(site))
        return is_coastal and graph.sites[site].medium == Medium.LAND

    return sum(map(is_port, graph.distances(capital, within=2)))
