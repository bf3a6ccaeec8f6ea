"""Planning the places that an export adds to a finished world, or makes again."""

from mapgen.documents.nodes import Node, mistake
from mapgen.pipeline.presets.layers import ATLAS_STAGES, Draft
from mapgen.pipeline.presets.stage_lists import Use

_FOLLOWERS = {"towns": {"roads"}, "nature": {"roads"}}


def stages_named(key: str, value: Node) -> set[str]:
    """The stages whose options a --set changes."""
    head, *rest = key.split(".")
    if head == "options" and not rest and isinstance(value.value, dict):
        return set(value.value)
    return set(rest[:1]) if head in ("options", "places") else set()


def add_atlas_stages(draft: Draft, place: str) -> None:
    """To a world that has no places. Its borders stay as they are, with their roads and bridges."""
    draft.phases["places"] = [Use(name, Node({}, place)) for name in ATLAS_STAGES]
    draft.change_options("places", "roads", Node.of({"borders": False}, place))


def keep_earlier_stages(draft: Draft, stored: list[Use], place: str) -> None:
    """A new list cannot undo what a stage has made, so the stage stays in the world's preset."""
    listed = draft.phases["places"]
    if stored and not listed:
        advice = "for a picture without them, set options.png.view=plain"
        raise mistake(place, ["places"], f"a finished map keeps its places; {advice}")
    for index, use in enumerate(stored):
        if all(each.name != use.name for each in listed):
            listed.insert(index, use)


def stages_to_run(uses: list[Use], stored: list[Use], named: set[str]) -> list[Use]:
    """Those that are new, changed or named, and those that build on what they make."""
    changed = {use.name for use in uses if use not in stored or use.name in named}
    if not changed:
        return []
    names = changed.union({"place_names"}, *(_FOLLOWERS.get(name, ()) for name in changed))
    # Naming again is asked for once, and is not repeated with every later change.
    return [
        Use(
            name,
            Node({}, options.place) if name == "place_names" and name not in changed else options,
        )
        for name, options in uses
        if name in names
    ]
