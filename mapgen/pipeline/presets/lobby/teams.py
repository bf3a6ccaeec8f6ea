"""Settling the teams, once every line is read."""

from collections import Counter, defaultdict

from mapgen.pipeline.presets.lobby.entry import Entry, quoted

_COMPUTER = ("ai", "bot", "cpu", "computer")


def settle_teams(entries: list[Entry]) -> list[Entry]:
    """The players among the entries, each in its team."""
    for entry in _named_like_a_team(entries):
        entry.player, entry.team, entry.opens_team = entry.team_as_name, None, False
    opener = None
    for entry, following in zip(entries, [*entries[1:], None], strict=True):
        if entry.is_heading and (following is None or following.is_heading):
            entry.refuse("has no players under it")
        if entry.is_heading or (entry.opens_team and not (opener and opener.is_heading)):
            opener = entry
        elif opener and entry.team is None:
            entry.team = opener.team
        elif opener and opener.is_heading and _key(entry) != _key(opener):
            if entry.opens_team:
                opener = entry
            else:
                entry.refuse(f"stands under {quoted(opener.text)}, and names another team")
    players = [entry for entry in entries if entry.error or not entry.is_heading]
    _refuse_unmarked_teams(players)
    return players


def _key(entry: Entry) -> str:
    return str(entry.team).casefold()


def _has_no_other_name(entry: Entry) -> bool:
    """In 'T1 Faker - Ulm', the team and the player together may be the name."""
    return entry.team_as_name is not None and f" {entry.player or ''}" in f" {entry.team_as_name}"


def _named_like_a_team(entries: list[Entry]) -> list[Entry]:
    """'Team Rocket - Ulm' is a player, unless it makes one of several teams with the others."""
    doubtful = [each for each in entries if _has_no_other_name(each)]
    doubtful = [each for each in doubtful if not each.is_heading]
    teams = Counter(_key(each) for each in entries if each.team is not None)
    once = [each for each in doubtful if teams[_key(each)] == 1]
    has_headings = any(each.is_heading for each in entries)
    has_followers = entries[0].opens_team and any(each.team is None for each in entries)
    are_several = len(teams) > 1 and (len(once) < len(teams) or has_followers)
    # Among bare nations, a team that lost its other members is likelier than a lone name.
    others = [each for each in entries if each not in once]
    has_names = not others or any(each.player or each.keys for each in others)
    return once if has_headings or (has_names and not are_several) else []


def _refuse_unmarked_teams(players: list[Entry]) -> None:
    """'Ulm (A)' and 'Man (A)' are hardly one player's, and a team must not pass for a remark."""
    first_with: dict[str, Entry] = {}
    for entry in players:
        name = (entry.player or "").casefold()
        if name and name not in _COMPUTER and first_with.setdefault(name, entry) is not entry:
            entry.refuse(
                f"gives {quoted(entry.player or '')} a second nation. Delete one of the two "
                "lines or, if that is a team, write 'Team' before its name"
            )
    if any(entry.team is not None or entry.error for entry in players):
        return
    for position in range(min(len(entry.tags) for entry in players) if players else 0):
        groups = defaultdict(list)
        for entry in players:
            groups[entry.tags[position].casefold()].append(entry)
        shared = [group for tag, group in groups.items() if len(group) > 1 and tag not in _COMPUTER]
        if len(groups) > 1 and 2 * sum(map(len, shared)) > len(players):
            for first, *_ in shared:
                tag = first.tags[position]
                first.refuse(
                    f"shares {quoted(tag)} with other lines. If that is a team, "
                    f"write {quoted('Team ' + tag)}; if not, delete it"
                )
