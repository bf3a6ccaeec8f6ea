"""The game's XML file: the graph, the rules and the starting position."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from . import names
from .game import Game, Territory
from .notes import notes
from .rules import UNITS, Unit

_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE game SYSTEM "game.dtd">\n'
_PACKAGE = "games.strategy.triplea"
_DELEGATES = {
    "initDelegate": ("InitializationDelegate", "Initializing"),
    "bid": ("BidPurchaseDelegate", "Bid Purchase"),
    "placeBid": ("BidPlaceDelegate", "Bid Placement"),
    "purchase": ("PurchaseDelegate", "Purchase Units"),
    "move": ("MoveDelegate", "Combat Move"),
    "battle": ("BattleDelegate", "Combat"),
    "place": ("PlaceDelegate", "Place Units"),
    "endTurn": ("EndTurnDelegate", "Turn Complete"),
    "endRound": ("EndRoundDelegate", "Round Complete"),
}
# The engine and its AI tell what a step is by the end of its name.
_BID_STEPS = {"Bid": "bid", "BidPlace": "placeBid"}
_TURN_STEPS = {
    "Purchase": "purchase",
    "CombatMove": "move",
    "Battle": "battle",
    "NonCombatMove": "move",
    "Place": "place",
    "EndTurn": "endTurn",
}
_MOST_BID = 1000


def game_xml(game: Game) -> str:
    """The parts stand in the order that the engine's DTD demands."""
    root = Element("game")
    _add(root, "info", name=game_name(game), version="1.0")
    _add(root, "loader", javaClass=f"{_PACKAGE}.TripleA")
    _add(root, "triplea", minimumVersion="1.9")
    _add_map(_add(root, "map"), game)
    _add(_add(root, "resourceList"), "resource", name="PUs")
    _add_players(_add(root, "playerList"), game)
    _add(root, "unitList").extend([Element("unit", name=unit.name) for unit in UNITS])
    _add_turns(_add(root, "gamePlay"), game)
    _add_prices(_add(root, "production"), game)
    _add(root, "technology")  # none, in place of the engine's jets and rockets
    _add_attachments(_add(root, "attachmentList"), game)
    _add_position(_add(root, "initialize"), game)
    _add_properties(_add(root, "propertyList"), game)
    indent(root)
    return f"{_HEAD}{tostring(root, encoding='unicode')}\n"


def game_name(game: Game) -> str:
    """The engine makes file names of it."""
    return names.plain(game.title) or game.map_name


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    words = {
        key: str(value).lower() if isinstance(value, bool) else str(value)
        for key, value in attributes.items()
        if value is not None
    }
    return SubElement(parent, tag, words)


def _add_map(parent: Element, game: Game) -> None:
    for territory in game.territories:
        _add(parent, "territory", name=territory.name, water=territory.is_water)
    for a, b in sorted(game.links.edges):
        _add(parent, "connection", t1=game.territories[a].name, t2=game.territories[b].name)


def _add_players(parent: Element, game: Game) -> None:
    for nation in game.nations:
        _add(parent, "player", name=nation.name, optional=False)
    for nation in game.nations:
        _add(parent, "alliance", player=nation.name, alliance=nation.alliance)


def _add_turns(parent: Element, game: Game) -> None:
    for name, (kind, display) in _DELEGATES.items():
        java_class = f"{_PACKAGE}.delegate.{kind}"
        _add(parent, "delegate", name=name, javaClass=java_class, display=display)
    sequence = _add(parent, "sequence")
    _add(sequence, "step", name="gameInitDelegate", delegate="initDelegate", maxRunCount=1)
    for steps, runs in ((_BID_STEPS, 1), (_TURN_STEPS, None)):
        for number, nation in enumerate(game.nations, 1):
            for ending, delegate in steps.items():
                step = _add(sequence, "step", name=f"player{number}{ending}", delegate=delegate)
                step.set("player", nation.name)
                if runs:
                    step.set("maxRunCount", str(runs))
                if ending == "NonCombatMove":
                    step.set("display", "Non Combat Move")
    _add(sequence, "step", name="endRoundStep", delegate="endRound")


def _add_prices(parent: Element, game: Game) -> None:
    rules = {f"buy{unit.name.title()}": unit for unit in UNITS}
    for name, unit in rules.items():
        rule = _add(parent, "productionRule", name=name)
        _add(rule, "cost", resource="PUs", quantity=unit.cost)
        _add(rule, "result", resourceOrUnit=unit.name, quantity=1)
    frontier = _add(parent, "productionFrontier", name="production")
    for name in rules:
        _add(frontier, "frontierRules", name=name)
    for nation in game.nations:
        _add(parent, "playerProduction", player=nation.name, frontier="production")


def _add_attachments(parent: Element, game: Game) -> None:
    attached = [("unit", "unitType", unit.name, _unit_options(unit)) for unit in UNITS]
    attached += [
        ("territory", "territory", each.name, _territory_options(each))
        for each in game.territories
        if not each.is_water
    ]
    for kind, target_type, target, options in attached:
        attachment = _add(parent, "attachment", name=f"{kind}Attachment", attachTo=target)
        attachment.set("javaClass", f"{_PACKAGE}.attachments.{kind.title()}Attachment")
        attachment.set("type", target_type)
        for name, value in options.items():
            _add(attachment, "option", name=name, value=value)


def _unit_options(unit: Unit) -> dict[str, object]:
    fighting = {"movement": unit.moves, "attack": unit.attack, "defense": unit.defence}
    return {**(fighting if unit.moves else {}), **unit.options}


def _territory_options(territory: Territory) -> dict[str, object]:
    options: dict[str, object] = {"production": territory.production}
    if territory.owner and territory.owner.capital == territory.province.id:
        options["capital"] = territory.owner.name
    if territory.is_victory_city:
        options["victoryCity"] = 1
    if territory.is_impassable:
        options["isImpassable"] = True
    return options


def _add_position(parent: Element, game: Game) -> None:
    owners, units = _add(parent, "ownerInitialize"), _add(parent, "unitInitialize")
    for territory in game.territories:
        place = {"territory": territory.name, "owner": territory.owner and territory.owner.name}
        if territory.owner and not territory.is_water:
            _add(owners, "territoryOwner", **place)
        for unit, count in territory.units.items():
            _add(units, "unitPlacement", unitType=unit, quantity=count, **place)
    resources = _add(parent, "resourceInitialize")
    for nation in game.nations:
        _add(resources, "resourceGiven", player=nation.name, resource="PUs", quantity=nation.money)


def _add_properties(parent: Element, game: Game) -> None:
    def switch(name: str, value: bool, editable: bool = False) -> None:
        _add(_add(parent, "property", name=name, value=value, editable=editable), "boolean")

    def number(name: str, value: int, least: int, most: int) -> None:
        setting = _add(parent, "property", name=name, value=value, editable=True)
        _add(setting, "number", min=least, max=most)

    switch("Total Victory", True)
    for alliance, cities in game.cities_to_win.items():
        number(f"{alliance} Total Victory VCs", cities, 1, game.victory_cities)
    for nation in game.nations:
        number(f"{nation.name} bid", 0, 0, _MOST_BID)
    switch("Low Luck", False, editable=True)
    # The engine's second edition of the rules, in which a factory's output is limited.
    switch("WW2V2", True)
    _add(parent, "property", name="neutralCharge", value=0)
    _add(_add(parent, "property", name="mapName", value=game.map_name), "string")
    _add(_add(parent, "property", name="notes"), "value").text = notes(game)
