"""Incomes from a map's written files, by the game's manual. It shares no code with mapgen."""

import re
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

SEA, IMPASSABLE, CAVE_WALL = 4, 4, 1 << 36
GOOD_START = {"dom5": 1 << 25, "dom6": 1 << 26}


class PlainMap:
    """Provinces have the game's running numbers."""

    def __init__(self, first_file, game):
        self.masks, self.people, self.links = {}, {}, defaultdict(set)
        first_file, gates = Path(first_file), defaultdict(list)
        lower = sorted(first_file.parent.glob(f"{first_file.stem}_plane?.map"))
        for path in (first_file, *lower):
            self._read(path, len(self.masks), gates)
        for a, b in gates.values():
            self._link(a, b)
        self.starts = [n for n, mask in sorted(self.masks.items()) if mask & GOOD_START[game]]

    def _read(self, path, before, gates):
        picked = None
        for command, rest in re.findall(r"^#(\w+)([ \d]*)$", path.read_text("utf-8"), re.M):
            numbers = [int(word) for word in rest.split()]
            a, b = ([before + number for number in numbers] + [None, None])[:2]
            if command == "terrain":
                self.masks[a] = numbers[1]
            elif command == "neighbour":
                self._link(a, b)
            elif command == "neighbourspec" and numbers[2] & IMPASSABLE:
                self.links[a].discard(b)
                self.links[b].discard(a)
            elif command == "gate":
                gates[numbers[1]].append(a)
            elif command in ("land", "setland"):
                picked = a
            elif command == "population":
                self.people[picked] = numbers[0]

    def _link(self, a, b):
        self.links[a].add(b)
        self.links[b].add(a)

    def is_sea(self, province):
        return bool(self.masks[province] & SEA)

    def moves_from(self, start):
        moves = {start: 0}
        for here in (queue := [start]):
            for there in self.links[here] - moves.keys():
                if self.is_sea(there) == self.is_sea(start) and not self.masks[there] & CAVE_WALL:
                    moves[there] = moves[here] + 1
                    queue.append(there)
        return moves

    def ring_income(self):
        """By start. A province without a #population is a KeyError."""
        return {
            start: sum(self.people[n] for n, moves in self.moves_from(start).items() if moves == 1)
            for start in self.starts
        }

    def worth(self):
        """By start: the people nearer to it than to any other, with ties split evenly."""
        moves = {start: self.moves_from(start) for start in self.starts}
        worth = dict.fromkeys(self.starts, Fraction(0))
        for province in self.masks.keys() - self.starts:
            reaching = {s: moves[s][province] for s in self.starts if province in moves[s]}
            nearest = [s for s in reaching if reaching[s] == min(reaching.values())]
            for start in nearest:
                worth[start] += Fraction(self.people[province], len(nearest))
        return worth

    def spreads(self, by_start):
        """Among the land and cave starts, and among the sea starts if there are any."""
        groups = defaultdict(list)
        for start, value in by_start.items():
            groups[self.is_sea(start)].append(value)
        return [(max(each) - min(each)) * len(each) / sum(each) for each in groups.values()]
