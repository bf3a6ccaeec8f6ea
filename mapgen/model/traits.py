"""Options that have a value for each terrain, size or border mark."""

from mapgen.model.options import Options

_PROVINCES = {
    "plains": "open country",
    "farm": "farmland",
    "forest": "forests",
    "highland": "hills",
    "swamp": "swamps",
    "waste": "deserts and other barren land",
    "sea": "shallow sea",
    "kelp": "kelp forests",
    "deep_sea": "deep sea",
    "gorge": "undersea gorges",
    "cave": "plain caves",
    "forest_cave": "caves with fungus forests",
    "drip_cave": "wet caves",
    "crystal_cave": "crystal caves",
    "mountains": "provinces beside a pass or a cliff",
    "fresh_water": "provinces beside a river",
    "small": "small provinces",
    "large": "large provinces",
}


class ByTrait(Options):
    """Its fields are named for traits, and say which provinces have them."""

    @classmethod
    def _help_for(cls, name: str) -> str:
        return super()._help_for(name) or f"For {_PROVINCES[name]}."
