"""Invented names, in tongues that are each used in some regions of a map."""

import re
from collections.abc import Sequence
from enum import StrEnum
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
    "c[ou]m|cul[oa]|tit|sex|semen|homo|put[ao]|dik|kike|pak[ie]|dago|pis|kak|caca|fetus|moron"
)
_REPETITIVE = re.compile(r"(..+)\1|(.)\2\2")
_REGIONS = 12
_TRIES_A_LENGTH = 12
_BARE = 0.5  # the share of names on open land that say nothing of the terrain
_PLACE_FIRST = 0.3


class Tongue(NamedTuple):
    """Any opening goes with any middle and any close."""

    openings: str
    middles: str
    closes: str
    lands: str
    """The closes of countries' names."""

    def for_countries(self) -> "Tongue":
        return self._replace(closes=self.lands)


class TongueName(StrEnum):
    NORDIC = "nordic"
    ROMANCE = "romance"
    CELTIC = "celtic"
    PERSIAN = "persian"
    SLAVIC = "slavic"
    GREEK = "greek"
    FINNIC = "finnic"
    POLYNESIAN = "polynesian"


TONGUES: dict[str, Tongue] = {
    TongueName.NORDIC: Tongue(
        "Ald Arn Bjar Brand Dag Drang Eid Eld Fjal Frod Gard Grim Hald Hav Hjal Ing Isk Jarn Kald "
        "Kvern Lang Mork Nord Orm Ragn Rend Sand Skar Skol Stav Svart Thrand Tind Ulv Vald Varg",
        "ar en ers ing ul",
        "a ald ang ard e eim en und ey olm ir ik ness or stad ow urn by dal mar vik",
        "mark land heim gard rike",
    ),
    TongueName.ROMANCE: Tongue(
        "Alc Alv Ard Bel Bres Cal Cast Cerv Cord Dor Elv Esp Ferr Flor Gal Ist Lav Luc Mar Mont "
        "Nov Olv Orv Pal Quer Rav Sal Ser Sol Tarr Tor Umbr Val Ven Ver Vesp",
        "ar el en er in or",
        "ada ano ara ate ella ena ento ere essa etta ia ica ino io is ola ona ora osa una",
        "ia oria enza aine onia esia",
    ),
    TongueName.CELTIC: Tongue(
        "Aber Ard Bal Bran Bryn Cad Caer Carr Conn Cul Der Dun Eil Ferg Gal Glas Gwen Inn Kel "
        "Kil Lann Llyr Loth Mael Mor Nev Pem Rhos Ross Tal Teg Tor Trev Tull Wen Yar",
        "an ar en in or",
        "ach agh aine an ath awn edd een eth ick ion ish och og ogan ore owen wy wyn yth",
        "edd ydd onia ath ain",
    ),
    TongueName.PERSIAN: Tongue(
        "Akh Am Ash Az Bahr Bas Dam Dar Esh Gaz Hadr Har Isf Jal Kash Kel Khar Khor Mak Mer Nahr "
        "Nim Qar Qish Rash Sab Sam Shar Sur Tab Tash Ur Yaz Zab Zar Zir",
        "ab am ar im ur",
        "abad ad ah ak am and ar at az eh esh ib id im ir iz oum un ur ut",
        "istan iyah ara an esh",
    ),
    TongueName.SLAVIC: Tongue(
        "Bel Bor Brez Chern Dobr Drav Dub Gor Grad Jas Jel Kam Kol Kras Lesk Lub Mal Mir Mor Nov "
        "Ol Ostr Plav Rad Rud Slav Smol Star Svet Torv Tver Vel Volk Vran Zel Zor",
        "an en ev in ov",
        "any ava ec ek enka esh evo ica ice ik ina insk itsa na nik no ograd osh ovo ya",
        "avia ovia ania ina enia",
    ),
    TongueName.GREEK: Tongue(
        "Aeg Akr Amph Ark Chal Del Dod Eph Er Hel Hyp Ith Kall Kor Kyth Lamp Lyk Meg Myr Nax Nik "
        "Oph Pell Phal Pher Pyl Rhod Sel Syr Tars Thal Ther Thess Xanth Zak",
        "and ar er ik on",
        "aia andros assa e eia ene eon ia ion ios is issa on opolis ora os ysa ythos",
        "ais eia onia is iada",
    ),
    TongueName.FINNIC: Tongue(
        "Aht Haap Harj Heik Ilm Jok Kaj Kall Kem Koiv Kuus Lah Lepp Lohj Mets Mikk Niem Oul Pihl "
        "Pohj Raum Riih Saar Salm Sav Suol Taiv Tamm Tuul Valk Vant Vuor",
        "al am el in or",
        "a aa ala amo anen e ela i ijoki ila ilahti inen io iranta isto o ola u",
        "ala imaa ola ela",
    ),
    TongueName.POLYNESIAN: Tongue(
        "Ah Aot Fen Han Hil Hon Kah Kail Kaw Lah Lan Mah Man Mat Mok Mot Nuk Oam Pah Rang Rar "
        "Rot Tah Tak Taur Tok Tong Up Wah Waik Whang",
        "ah ak al ar ur",
        "a aina aki ala ao apu aroa ea eke ia iki ina iti oa olu onga ua uku",
        "anui aroa aiki atea",
    ),
}


def tongues_of(world: World, rng: Random) -> dict[Province, Tongue]:
    """For each province, that of the nearest of a few random points on its plane."""
    tongues, spoken = {}, list(TONGUES.values())
    for plane in world.planes:
        centres = np.array([province.centre for province in plane.provinces])
        origins = rng.random((_REGIONS, 2)) * plane.torus.size
        nearest = plane.torus.distance(centres[:, None], origins).argmin(axis=1)
        for province, origin in zip(plane.provinces, nearest, strict=True):
            tongues[province] = spoken[origin % len(spoken)]
    return tongues


def invented_name(
    terrain: Terrain, tongue: Tongue, places: Sequence[str], taken: set[str], rng: Random
) -> str:
    """A new word, alone or with one of the `places`, such as Hills. Both are then `taken`."""
    while True:
        name = word = new_word(tongue, taken, rng)
        if terrain not in (Terrain.PLAINS, Terrain.FARM) or rng.random() > _BARE:
            place = places[int(rng.integers(len(places)))]
            name = f"{place} of {word}" if rng.random() < _PLACE_FIRST else f"{word} {place}"
        if name.casefold() not in taken:
            taken.update((word.casefold(), name.casefold()))
            return name


def new_word(tongue: Tongue, taken: set[str], rng: Random) -> str:
    """Words grow longer only as the short ones run out."""
    openings, middles, closes = (part.split() for part in tongue[:3])
    attempts = count()
    while True:
        parts = [openings, *[middles] * (next(attempts) // _TRIES_A_LENGTH), closes]
        word = "".join(part[rng.integers(len(part))] for part in parts).casefold()
        if word not in taken and not (OFFENSIVE.search(word) or _REPETITIVE.search(word)):
            return word.capitalize()
