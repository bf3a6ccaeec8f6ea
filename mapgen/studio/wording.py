"""The rest of mapgen advises flags of the command line, where the studio has controls."""

import re

CONTROLS = {
    "--repaint": "Repaint",
    "--repair": "Repair",
    "--balance": "Rebalance",
    "--players": "Seat a lobby",
    "--lobby": "Seat a lobby",
    "--ignore-nostart": "Also seat players where the author allows no start",
    "--set game": "Game",
}
_FLAG = "|".join(CONTROLS)
# Alternatives and values go with the first flag: one control offers them all.
_ADVICE = re.compile(rf"({_FLAG})\b(=\S*\w)?( or (({_FLAG})\b|game=\w+))*")


def without_flags(text: str) -> str:
    return _ADVICE.sub(lambda found: f"“{CONTROLS[found[1]]}”", text)
