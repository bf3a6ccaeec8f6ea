"""Invented names, in languages that are each used in some regions of a map."""

import re
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import World

# Random syllables do spell such things.
OFFENSIVE = re.compile(
    "penis|pene|vagin|an[au][ls]|rap[ei]|pedo|nazi|hitler|n[ei]g[aeo]|fag|f[au][ck]|"
    "c[ou]m|cul[oa]|tit|sex|semen|homo|put[ao]|dik|kike|pak[ie]|dago|pis|kak|caca|fetus"
)
_REPETITIVE = re.compile(r"(..+)\1|(.)\2\2")
_REGIONS = 12
_TRIES_A_LENGTH = 12
_BARE = 0.5  # the share of names on open land that say nothing of the terrain
_PLACE_FIRST = 0.3


class Language(NamedTuple):
    """Any opening goes with any middle and any close."""

    openings: str
    middles: str
    closes: str


_LANGUAGES = (
    Language(
        "Ald Arn Bjar Brand Dag Drang Eid Eld Fjal Frod Gard Grim Hald Hav Hjal Ing Isk Jarn Kald "
        "Kvern Lang Mork Nord Orm Ragn Rend Sand Skar Skol Stav Svart Thrand Tind Ulv Vald Varg",
        "ar en ers ing ul",
        "a ald ang ard e eim en und ey olm ir ik ness or stad ow urn by dal mar vik",
    ),
    Language(
        "Alc Alv Ard Bel Bres Cal Cast Cerv Cord Dor Elv Esp Ferr Flor Gal Ist Lav Luc Mar Mont "
        "Nov Olv Orv Pal Quer Rav Sal Ser Sol Tarr Tor Umbr Val Ven Ver Vesp",
        "ar el en er in or",
        "ada ano ara ate ella ena ento ere essa etta ia ica ino io is ola ona ora osa una",
    ),
    Language(
        "Aber Ard Bal Bran Bryn Cad Caer Carr Conn Cul Der Dun Eil Ferg Gal Glas Gwen Inn Kel "
        "Kil Lann Llyr Loth Mael Mor Nev Pem Rhos Ross Tal Teg Tor Trev Tull Wen Yar",
        "an ar en in or",
        "ach agh aine an ath awn edd een eth ick ion ish och og ogan ore owen wy wyn yth",
    ),
    Language(
        "Akh Am Ash Az Bahr Bas Dam Dar Esh Gaz Hadr Har Isf Jal Kash Kel Khar Khor Mak Mer Nahr "
        "Nim Qar Qish Rash Sab Sam Shar Sur Tab Tash Ur Yaz Zab Zar Zir",
        "ab am ar im ur",
        "abad ad ah ak am and ar at az eh esh ib id im ir iz oum un ur ut",
    ),
    Language(
        "Bel Bor Brez Chern Dobr Drav Dub Gor Grad Jas Jel Kam Kol Kras Lesk Lub Mal Mir Mor Nov "
        "Ol Ostr Plav Rad Rud Slav Smol Star Svet Torv Tver Vel Volk Vran Zel Zor",
        "an en ev in ov",
        "any ava ec ek enka esh evo ica ice ik ina insk itsa na nik no ograd osh ovo ya",
    ),
)


def languages_of(world: World, rng: Random) -> dict[Province, Language]:
    """For each province, that of the nearest of a few random points on its plane."""
    languages = {}
    for plane in world.planes:
        centres = np.array([province.centre for province in plane.provinces])
        origins = rng.random((_REGIONS, 2)) * plane.torus.size
        nearest = plane.torus.distance(centres[:, None], origins).argmin(axis=1)
        for province, origin in zip(plane.provinces, nearest, strict=True):
            languages[province] = _LANGUAGES[origin % len(_LANGUAGES)]
    return languages


def invented_name(
    terrain: Terrain, language: Language, places: Sequence[str], taken: set[str], rng: Random
) -> str:
    """A new word, alone or with one of the `places`, such as Hills. Both are then `taken`."""
    while True:
        name = word = _new_word(language, taken, rng)
        if terrain not in (Terrain.PLAINS, Terrain.FARM) or rng.random() > _BARE:
            place = places[int(rng.integers(len(places)))]
            name = f"{place} of {word}" if rng.random() < _PLACE_FIRST else f"{word} {place}"
        if name.casefold() not in taken:
            taken.update((word.casefold(), name.casefold()))
            return name


def _new_word(language: Language, taken: set[str], rng: Random) -> str:
    """Words grow longer only as the short ones run out."""
    openings, middles, closes = (part.split() for part in language)
    attempts = count()
    while True:
        parts = [openings, *[middles] * (next(attempts) // _TRIES_A_LENGTH), closes]
        word = "".join(part[rng.integers(len(part))] for part in parts).casefold()
        if word not in taken and not (OFFENSIVE.search(word) or _REPETITIVE.search(word)):
            return word.capitalize()
