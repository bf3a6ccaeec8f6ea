"""Reading the words about one player: the nation first, and what remains as the name."""

from dataclasses import dataclass
from enum import Enum
from itertools import dropwhile

from mapgen.documents.nodes import Node
from mapgen.dominions.nations import ERAS, GAME_TITLES, GAMES, Era
from mapgen.dominions.roster import Roster, game_roster
from mapgen.errors import InputError
from mapgen.pipeline.presets.lobby import words as vocabulary
from mapgen.pipeline.presets.lobby.entry import Entry, quoted, unreadable
from mapgen.pipeline.presets.lobby.mentions import Form, Mention, era_of, nations_in
from mapgen.pipeline.presets.lobby.words import Word, all_among, fields_of, written
from mapgen.pipeline.presets.settings import MAX_PLAYER_NAME

_MARK_THE_NAME = "Write the nation in full with its era, or put @ before the player's name"


class Order(Enum):
    PLAYER_FIRST = "player first"
    NATION_FIRST = "nation first"


@dataclass(frozen=True)
class LobbyStyle:
    """How most lines of a lobby are written. It settles those that can be read in two ways."""

    order: Order | None = None
    has_names: bool | None = None
    """None if no line tells."""
    has_unparted_names: bool = False
    """With only a space between the player and the nation."""


class Phrase:
    """The words about one player, without a list's number or a team."""

    def __init__(
        self, entry: Entry, line: str, words: list[Word], roster: Roster, era: Era | None = None
    ) -> None:
        self.entry, self.line, self.words, self.roster, self.era = entry, line, words, roster, era
        self.author: str | None = None
        """Of the chat message."""
        self.number: int | None = None
        """One before the words, which is either an id or a list's."""
        self.mentions = nations_in(line, words, roster)
        self.candidates = self._candidates()

    def _candidates(self) -> list[Mention]:
        """'Man' in 'Iron Man' is a nation only if nothing else in the phrase is."""
        clear = [m for m in self.mentions if m.form == Form.FULL or not any(self._beside(m))]
        by_name = [each for each in self.mentions if each.form == Form.NAME]
        found = clear or by_name or self._ids() or self.mentions
        return [each for each in found if not each.is_anyone] or found[-1:]

    def _ids(self) -> list[Mention]:
        lone = [field[0] for field in fields_of(self.words) if len(field) == 1]
        return [
            Mention([word], word.text, self.roster.matches(word.number), Form.NAME)
            for word in lone
            if word.number is not None
        ]

    def _beside(self, mention: Mention) -> tuple[list[Word], list[Word]]:
        """The other words of its field, before and after it, less those such as 'I'll take'."""
        first, last = mention.words[0], mention.words[-1]
        before = [w for w in self.words if w.field == first.field and w.start < first.start]
        after = [w for w in self.words if w.field == last.field and w.start > last.start]
        outwards = dropwhile(_leads_to_a_nation, reversed(before))
        after = list(dropwhile(lambda word: word.key in vocabulary.AFTER_A_NATION, after))
        return list(outwards)[::-1], after

    def _remainder(self, mention: Mention) -> list[list[Word]]:
        """The rest of the phrase, field by field."""
        first, last = mention.words[0], mention.words[-1]
        earlier = fields_of([word for word in self.words if word.field < first.field])
        later = fields_of([word for word in self.words if word.field > last.field])
        return [field for field in (*earlier, *self._beside(mention), *later) if field]

    def _names(self, mention: Mention) -> list[list[Word]]:
        """The remainder without ids, eras and words such as 'ready'."""
        return [
            field
            for field in self._remainder(mention)
            if not (_number(field) is not None or _era(field) or _is_status(field))
            if not _is_realm(field)
        ]

    def order(self, mention: Mention) -> Order | None:
        if not (names := self._names(mention)):
            return None
        is_first = names[0][0].start < mention.words[0].start
        return Order.PLAYER_FIRST if is_first else Order.NATION_FIRST

    def has_no_separator(self, mention: Mention) -> bool:
        """Whether only a space lies between the nation and a name, as in 'Iron Man'."""
        names, (before, after) = self._names(mention), self._beside(mention)
        if before in names and before[0].key:
            follower = self.words[self.words.index(before[-1]) + 1]
            return follower == mention.words[0] and not era_of([follower])
        if after in names and after[0].key:
            return self.words[self.words.index(after[0]) - 1] == mention.words[-1]
        return False

    def read(self, style: LobbyStyle) -> list[str]:
        """Fill in the entry. Returns the remarks that were left out."""
        try:
            if self.roster.game == "none":  # where a nation is only a name
                self.entry.nation = written(self.line, self.words)
                return []
            mention = self._choose(style)
            self._refuse_negations(mention)
            self._refuse_doubts(mention, style)
            self.entry.nation = self._narrowed(mention).query(self.roster)
            for field in filter(_is_realm, self._remainder(mention)):
                self.entry.keys["realm"] = Node(field[0].text, self.entry.place)
            return self._take_player(mention)
        except InputError as error:
            self.entry.error = self.entry.error or error
            return []

    def _refusal(self, cause: str) -> InputError:
        return unreadable(self.entry.text, cause)

    def _choose(self, style: LobbyStyle) -> Mention:
        if not self.candidates:
            raise self._no_nation(style)
        if len(self.candidates) == 1:
            return self.candidates[0]
        *others, best = sorted(self.candidates, key=lambda each: each.form)
        usual = [m for m in self.candidates if style.order and self.order(m) == style.order]
        between = self.line[self.candidates[0].words[-1].end : self.candidates[1].words[0].start]
        if len(others) == 1 and others[0].form != Form.FULL and not set("/&+") & set(between):
            is_plain = (others[0].form, best.form) == (Form.SHORT, Form.FULL)
            is_likely = usual == [best] or (not usual and style.has_names is not False)
            if is_plain or (best.form > others[0].form and is_likely):
                return best
            if best.form == others[0].form and len(usual) == 1:
                return usual[0]
        named = " and ".join(quoted(written(self.line, each.words)) for each in self.candidates)
        raise self._refusal(
            f"has more than one nation: {named}. Give each player a line with one nation, "
            "and put @ before a player's name that is like a nation's"
        )

    def _no_nation(self, style: LobbyStyle) -> InputError:
        """Explained for the field that is most like a nation."""
        texts = [written(self.line, field) for field in fields_of(self.words)]
        if [word.key for word in self.words] in (["vs"], ["versus"]):
            return self._refusal("parts two teams. Write 'Team 1' and 'Team 2' above them")
        if self.line.rstrip("* \t").endswith(":"):
            return self._refusal(
                "has no nation. If it heads a team, write 'Team' before it; "
                "for a player who has not chosen, write 'any'"
            )
        likely = [text for text in texts if self._is_like_a_nation(text)]
        if likely:
            return self.roster.missing(likely[-1])
        if style.order and texts:
            return self.roster.missing(texts[-1 if style.order == Order.PLAYER_FIRST else 0])
        return self.roster.missing(written(self.line, self.words) if texts else self.entry.text)

    def _is_like_a_nation(self, text: str) -> bool:
        has_era = text.partition(" ")[0] in ERAS
        in_a_game = any(game_roster(game).matches(text) for game in GAMES)
        return has_era or in_a_game or bool(self.roster.resembling(text, 0.85))

    def _refuse_negations(self, mention: Mention) -> None:
        for field in self._remainder(mention):
            is_beside = field in self._beside(mention) or len(field) == 1
            for word in field if field[0].key else []:
                if word.key in vocabulary.NOT_PLAYING or (
                    is_beside and word.key in vocabulary.NEGATIONS
                ):
                    raise self._refusal(
                        f"says {quoted(word.text)}, so it may be no player's choice. Delete the "
                        "line or that word, or put @ before it if it is a name"
                    )

    def _refuse_doubts(self, mention: Mention, style: LobbyStyle) -> None:
        """A line with a misspelt or unknown nation must not yield one from its player's name."""
        names, order = self._names(mention), self.order(mention)
        texts = [written(self.line, field) for field in names]
        beside = [field for field in self._beside(mention) if field in names]
        is_sentence = any(word.text == "I" for field in beside for word in field)
        is_question = "?" in self.line[self.words[0].start : self.words[-1].end + 1]
        if beside and (len(beside) > 1 or is_sentence or is_question or self._has_other(beside[0])):
            raise self._refusal(
                f"has other words round {quoted(mention.text)}. Delete the line if it is only "
                "talk. Otherwise leave only the player and the nation, or give the mod if the "
                "words are part of a nation's name"
            )
        if self.has_no_separator(mention) and not style.has_unparted_names:
            raise self._refusal(
                f"may be one name, or a player and the nation {quoted(mention.text)}. "
                "Put a dash between the player and the nation, or give that nation's mod"
            )
        if mention.form == Form.FULL:
            return
        is_followed = order == Order.NATION_FIRST and names[0][0].key
        if is_followed and len(self.candidates) == 1 and self._is_like_a_nation(texts[0]):
            raise self.roster.missing(texts[0])
        if mention.form == Form.SHORT and not mention.is_anyone and not self.author:
            is_unusual = order != (style.order or Order.PLAYER_FIRST)
            if (is_unusual and names[0][0].key) if order else style.has_names:
                raise self._refusal(
                    f"has {quoted(mention.text)} where a player's name may stand, and no other "
                    f"nation. {_MARK_THE_NAME}"
                )

    def _has_other(self, field: list[Word]) -> bool:
        """Whether the player is named elsewhere than in `field`."""
        elsewhere = fields_of([word for word in self.words if word.field < field[0].field])
        return bool(self.author) or any(
            _number(each) is None and not _is_status(each) and not _era(each) for each in elsewhere
        )

    def _narrowed(self, mention: Mention) -> Mention:
        """By an era or an id elsewhere in the phrase."""
        for field in self._remainder(mention):
            if era := _era(field):
                mention = mention.of_era(era)
            elif (number := _number(field)) is not None:
                mention = self._with_id(mention, number) or self._refuse_id(mention, number)
        if self.number is not None:
            mention = self._with_id(mention, self.number) or mention
        if self.era and not mention.era and len(mention.nations) > 1:
            mention = mention.of_era(self.era)
        return mention

    def _with_id(self, mention: Mention, number: int) -> Mention | None:
        nations = [each for each in mention.nations if each.id == number]
        return Mention(mention.words, mention.text, nations, Form.FULL) if nations else None

    def _refuse_id(self, mention: Mention, number: int) -> Mention:
        game, name = GAME_TITLES[self.roster.game], quoted(mention.text)
        for other in GAMES:
            nation = game_roster(other).numbered(number)
            if other != self.roster.game and nation in game_roster(other).meanings(mention.text):
                raise self._refusal(
                    f"has the id of {name} in {GAME_TITLES[other]}, and the map is for {game}. "
                    "Change the game, or leave the id out"
                )
        raise self._refusal(
            f"has the number {number}, which is not the id of {name} in {game}. "
            f"For a team write 'Team {number}', and for a player '@{number}'"
        )

    def _take_player(self, mention: Mention) -> list[str]:
        names = self._names(mention)
        before = [field for field in names if field[0].start < mention.words[0].start]
        own = before if self.author else before or names[:1]
        remarks = [field for field in names if field not in own]
        for other in self.candidates:
            if any(other.words[0] in field for field in remarks):
                raise self._refusal(f"has a second nation, {quoted(other.text)}. Keep one")
        player = written(self.line, own[0] + own[-1]) if own else self.author
        if player and len(player) > MAX_PLAYER_NAME:
            raise self._refusal(
                f"leaves over {MAX_PLAYER_NAME} characters for the player's name. "
                "Leave only the player and the nation"
            )
        self.entry.player = player
        tags = [written(self.line, field) for field in names]
        self.entry.tags = tags if own or not self.author else [self.author, *tags]
        return [written(self.line, field) for field in remarks]


def style_of(phrases: list[Phrase]) -> LobbyStyle:
    clear = [(each, each.candidates[0]) for each in phrases if len(each.candidates) == 1]
    orders = [order for phrase, mention in clear if (order := phrase.order(mention))]
    usual = [order for order in Order if 3 * orders.count(order) >= 2 * len(orders) > 0]
    is_sure = len(orders) > 1 or any(m.form > Form.SHORT and p.order(m) for p, m in clear)
    unparted = sum(phrase.has_no_separator(mention) for phrase, mention in clear)
    return LobbyStyle(
        order=usual[0] if usual and is_sure else None,
        has_names=2 * len(orders) >= len(clear) if clear else None,
        has_unparted_names=unparted > 1 and 2 * unparted >= len(clear),
    )


def _leads_to_a_nation(word: Word) -> bool:
    return word.key in vocabulary.BEFORE_A_NATION and word.text != "Will"


def _number(field: list[Word]) -> int | None:
    """Of '56' or 'id 56'."""
    return field[-1].number if all_among(field[:-1], frozenset({"id"})) else None


def _era(field: list[Word]) -> Era | None:
    """A player may be called Ma, but hardly MA."""
    is_a_name = len(field) == 1 and len(field[0].text) < 4 and field[0].text.istitle()
    return None if is_a_name else era_of(field)


def _is_realm(field: list[Word]) -> bool:
    """As in 'Abysia (cave)'. With one capital letter it is a name."""
    return len(field) == 1 and field[0].key in vocabulary.REALMS and not field[0].text.istitle()


def _is_status(field: list[Word]) -> bool:
    return all_among(field, vocabulary.STATUS)
