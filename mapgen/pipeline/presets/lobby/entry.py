"""What was read of one player."""

from dataclasses import dataclass, field

from mapgen.documents.nodes import Node
from mapgen.errors import InputError


@dataclass(eq=False)
class Entry:
    place: str
    text: str = ""
    """As it was written, if it was written as text."""
    nation: str | int | None = None
    player: str | None = None
    team: str | int | None = None
    team_as_name: str | None = None
    """Set where the team's words may be a player's name instead, as in 'Team Rocket'."""
    opens_team: bool = False
    """The entries after it are of its team, unless they have their own."""
    is_heading: bool = False
    """It only opens a team, and is no player."""
    tags: list[str] = field(default_factory=list)
    """The pieces of text beside the nation, if there are several."""
    keys: dict[str, Node] = field(default_factory=dict)
    """What a preset gave as a mapping."""
    error: InputError | None = None

    def refuse(self, cause: str) -> None:
        self.error = self.error or unreadable(self.text, cause)

    def node(self) -> Node:
        """As a mapping with the keys of a preset's player."""
        read = {"nation": self.nation, "player": self.player, "team": self.team}
        nodes = {key: Node(value, self.place) for key, value in read.items() if value is not None}
        return Node(nodes | self.keys, self.place)


def unreadable(text: str, cause: str) -> InputError:
    return InputError(f"{quoted(text)} {cause}")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"'{text if len(text) <= 70 else text[:67] + '...'}'"
