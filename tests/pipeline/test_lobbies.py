"""Lobbies as they are pasted from chats, forums, bots and spreadsheets."""

import contextlib
import json
import random

import pytest

import mapgen
from mapgen.dominions.nations import nation_table
from mapgen.pipeline.presets.layers import Override
from mapgen.pipeline.presets.lobby.files import draft_with_lobby
from mapgen.pipeline.presets.plan import plan_build
from tests.making import CHEAP, run


def read_lobby(source, overrides=()):
    return plan_build(draft_with_lobby({}, source, overrides)).world.players


def read(text, *changes):
    """Each player as 'nation/player/team', without empty parts at the end."""
    players = read_lobby(text + "\n", map(Override.parse, changes))
    parts = ([each.nation or "any", each.name or "", each.team_label or ""] for each in players)
    return ", ".join("/".join(each).rstrip("/") for each in parts)


def refusal(text, *changes):
    with pytest.raises(mapgen.InputError) as refused:
        read(text, *changes)
    return str(refused.value)


@pytest.mark.parametrize(
    "text",
    [
        "Ann - MA Ulm\nBob - MA Man",
        "MA Ulm (Ann)\nMan [Bob]",
        "Players:\n[12:01] **Ann** -> MA Ulm\n@Bob MA Man",
        "Ann | MA Ulm\nBob → Man",
        "Ann MA Ulm\nBob: Man MA - ready",
        "Ann Ulm MA\nBob Man",
        "Ann-Ulm (MA)\nBob-Man",
        "1. @Ann - MA Ulm ✅\n2) __Bob__: :crown: Man",
        "1\tAnn\tMA Ulm\n2\tBob\tMan",
        "Ann,MA Ulm\nBob,Man",
        '"Ann";"MA Ulm"\n"Bob";"Man"',
        "Ann — Today at 9:05 PM\nI'll take MA Ulm please\nBob — 31/12/2026 21:07\nMan for me",
        "Ann, [31.12.2026 12:01]\nMA Ulm\n\nBob, [31.12.2026 12:02]\nMan",
        "12/31/26, 9:05\N{NARROW NO-BREAK SPACE}PM - Ann: MA Ulm\n12/31/26, 9:06 PM - Bob: man",
        "[9:05] <Ann> ma ulm\n[9:06] <Bob> man",
        "Ann plays MA Ulm\nMan played by Bob",
        "[list]\n[*][b]Ann[/b] - MA Ulm\n[*][b]Bob[/b] - Man\n[/list]",
        "```\nPlayers (2/8):\n60 Ulm, Forges of Ulm: Ann\n57 Man, Tower of Avalon: Bob\n```",
        "Ulm (60) - Ann - pretender submitted\nMan (57) - Bob - not submitted",
        "Player: Ann, Nation: MA Ulm\nPlayer: Bob, Nation: Man",
        "```ansi\n\x1b[32mAnn\x1b[0m - MA Ulm\n<b>Bob</b>&nbsp;- Man\n```",
        "Player,Nation,Games\nAnn,MA Ulm,2\nBob,Man,3\nTotal,,5",
        "Ann\n — \nToday at 12:01 PM\nMA Ulm\nBob\n — \nToday at 12:02 PM\nMan",
        "Host — Today at 12:01 PM\nAnn - MA Ulm\nBob - Man",
        "Bot APP — Today at 12:01\nPlayers:\n1. MA Ulm (Ann)\n2. MA Man (Bob)",
        "Map: Pangaea\nThrones: 8\nHost: Ann\nAnn - MA Ulm\nBob - Man",
        "Your Discord name?,Which nation?,Second nation\nAnn,MA Ulm,Ys\nBob,Man,Ermor",
        "Player,Nation,Notes\nAnn,MA Ulm,my first nation\nBob,Man,",
        "Era: MA\nAnn: Ulm\nBob: Man",
        "Ann: Ulm\nBob: Man\nEra: middle",
        "MA Ulm\tWaiting for 2h file\tAnn\nMan\tTurn played\tBob",
        "# Winter game\nTimer: 24h\nMiddle Age\n- Ann = Ulm\n- Bob = Man",
        "Ann: Forges of Ulm\nBob: 57",
        "Ann: ~~Ermor~~ MA_Ulm\n~~Cy: Pythium~~\nBob: Man",
        "Player,Nation\nAnn,MA Ulm\nBob,Man",
        "Our game;;\n;;\nNation;Notes;Discord name\nMA Ulm;new;Ann\n;;\nMan;;@Bob",
        'sep=,\n#,Name,Era,Faction\n1,Ann,Middle,"Ulm, Forges of Ulm"\n2,Bob,MA,Man',
        'Player,Nation,Notes\nAnn,MA Ulm,"Ermor is\nmy second choice"\nBob,Man,',
        "Nation ID\tNation\tPlayer\n60\tUlm\tAnn\n57\tMan\tBob",
        "| **Player** | Nation |\n|:--|--:|\n| **Ann** | MA Ulm |\n| Bob | *Man* |",
        "┌──┬──┐\n│ Nation │ Player │\n├──┼──┤\n│ MA Ulm │ Ann │\n│ Man │ Bob │\n└──┴──┘",
        "ID  Nation    Player  Status\n60  Ulm       Ann     ready\n57  Man       Bob     late",
    ],
)
def test_one_lobby_however_it_is_written(text):
    assert read(text) == "MA Ulm/Ann, MA Man/Bob"


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("MA Ulm - Team 1\nMA Man - Team 1\nMA Ermor - Team 2\nMA Pythium - Team 2", 1, 2),
        ("Team Red: MA Ulm, MA Man\nTeam Blue: MA Ermor, MA Pythium", "Red", "Blue"),
        ("Team Red: Ulm & Man\nTeam Blue: MA Ermor and Pythium", "Red", "Blue"),
        ("Team Red: MA Ulm\nMan\nTeam Blue: Ermor\nPythium", "Red", "Blue"),
        (
            "MA Ulm (team Red)\nMan (Team red)\nErmor (Blue team)\nPythium (team: Blue)",
            "Red",
            "Blue",
        ),
        ("T1 MA Ulm\nT1 Man\nT2 Ermor\nT2 Pythium", 1, 2),
        ("MA Ulm T1\nMan T1\nErmor T2\nPythium T2", 1, 2),
        ("MA Ulm - T1\nMan - T1\nErmor - T2\nPythium - T2", 1, 2),
        ("Team Red: MA Ulm\tMA Man\nTeam Blue: MA Ermor / MA Pythium", "Red", "Blue"),
        ("Team 1: MA Ulm, Man; Team 2: Ermor, Pythium", 1, 2),
        ("Team 1: MA Ulm, Man vs Team 2: Ermor, Pythium", 1, 2),
        ("Team 1\nMA Ulm (god)\nMan (disciple)\nvs\nTeam 2\nErmor\nPythium", 1, 2),
        ("team1 MA Ulm\nteam1 Man\nteam2 Ermor\nteam2 Pythium", 1, 2),
        (
            "== Team Iron Fist ==\n1. MA Ulm\n2. Man\n## Team Pan\n1. Ermor\n2. Pyth",
            "Iron Fist",
            "Pan",
        ),
        ("**Red Team**\nMA Ulm\nMan\n\n**Blue Team (2/2)**\nErmor\nPythium", "Red", "Blue"),
        ("Team,Nation\nRed,MA Ulm\nRed,Man\nTeam Blue,Ermor\nblue,Pythium", "Red", "Blue"),
        ("Nation;Side\nMA Ulm;1\nMan;1\nErmor;2\nPythium;2", 1, 2),
        ("MA Ulm,Team 1\nMan,Team 1\nErmor,Team 2\nPythium,Team 2", 1, 2),
    ],
)
def test_teams_keep_their_names(text, first, second):
    assert read(text) == (
        f"MA Ulm//{first}, MA Man//{first}, MA Ermor//{second}, MA Pythium//{second}"
    )


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (
            "1. @P1 - MA Ulm\n2. P2: TC\n3. P3 (Pan)\n4. P4 - Jotun\n5. P5 - Bandar",
            "MA Ulm/P1, MA T'ien Ch'i/P2, MA Pangaea/P3, MA Jotunheim/P4, MA Bandar Log/P5",
        ),
        ("Pythium (56)\n60 Ulm, Forges of Ulm", "MA Pythium, MA Ulm"),
        ("Ma - 56\nMA - 60", "MA Pythium/Ma, MA Ulm"),
        ("56\n60", "MA Pythium, MA Ulm"),
        ("56. Pythium\n60. Ulm", "MA Pythium, MA Ulm"),
        ("TNN, Nief, Van, Ur", "EA Tir na n'Og, EA Niefelheim, EA Vanheim, EA Ur"),
        ("Pan - MA Ulm\nMan - MA Ermor", "MA Ulm/Pan, MA Ermor/Man"),
        ("Pat - Ulm\nBob - LA Man", "LA Ulm/Pat, LA Man/Bob"),
        ("Man - Ulm\nBob - MA Ermor", "MA Ulm/Man, MA Ermor/Bob"),
        ("Ulm - Man\nMA Ermor - Bob", "MA Ulm/Man, MA Ermor/Bob"),
        ("Iron Man - TC\nSpider-Man: MA Ulm", "MA T'ien Ch'i/Iron Man, MA Ulm/Spider-Man"),
        ("@Ulm Man\nUlm_fan99 - MA Ermor", "MA Man/Ulm, MA Ermor/Ulm_fan99"),
        ("Player 56 - MA Ulm\n50 Cent - Man", "MA Ulm/Player 56, MA Man/50 Cent"),
        ("1337 - MA Ulm\nBob#1234 - Man", "MA Ulm/1337, MA Man/Bob#1234"),
        ("[TAG] Ann - MA Ulm\nDr. Who - Man", "MA Ulm/[TAG] Ann, MA Man/Dr. Who"),
        ("Will takes MA Ulm\n龍王 - Man", "MA Ulm/Will, MA Man/龍王"),
        ("Team Rocket - MA Ulm\nBob - Man", "MA Ulm/Team Rocket, MA Man/Bob"),
        ("T1 - MA Ulm\nT2 - Man", "MA Ulm/T1, MA Man/T2"),
        ("Random - MA Ulm\nBob - random\nCy: ?", "MA Ulm/Random, any/Bob, any/Cy"),
        ("MA Ulm - AI\nMan - AI\nErmor - open", "MA Ulm/AI, MA Man/AI, MA Ermor"),
        ("Pan — Today at 9:05\nMA Ulm\nMan — Today at 9:06\nErmor", "MA Ulm/Pan, MA Ermor/Man"),
        ("Nation,Player\nMA Ulm,Man\nErmor,12:30\nPan,-", "MA Ulm/Man, MA Ermor/12:30, MA Pangaea"),
        ("Player,Nation\nNo² ℃,MA\xa0Ulm\n\u200eBob,Man", "MA Ulm/No² ℃, MA Man/Bob"),
        ("Player,Nation\nPan,Ulm\nUr,MA Man", "MA Ulm/Pan, MA Man/Ur"),
    ],
)
def test_names_and_numbers_that_look_like_something_else(text, players):
    assert read(text) == players


def test_t1_before_one_name_alone_is_part_of_it():
    assert read("T1 Faker - MA Ulm\nBob - Man") == "MA Ulm/T1 Faker, MA Man/Bob"
    teams = read("T1 Al - MA Ulm\nT1 Bo - Man\nT2 Cy - Ermor\nT2 Di - Ys")
    assert teams == "MA Ulm/Al/1, MA Man/Bo/1, MA Ermor/Cy/2, MA Ys/Di/2"


def test_the_thirteenth_of_a_list_is_not_the_nation_with_that_id():
    names = [each.name for each in nation_table("dom6").values() if each.era == "MA"]
    names = [*[name for name in names if name != "Ulm"][:12], "Ulm"]
    text = "\n".join(f"{number}. {name}" for number, name in enumerate(names, 1))
    assert read(text).endswith("MA Ulm")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Moonfolk", "mods:"),
        ("Cy - Moonfolk", "no nation 'Moonfolk'"),
        ("Cy - MA Pangeaa", "Did you mean 'MA Pangaea'?"),
        ("Pan - Moonfolk", "where a player's name may stand"),
        ("Vanheim - MA Moonfolk", "no nation 'MA Moonfolk'"),
        ("Mari", "where a player's name may stand"),
        ("New Ermor", "may be one name"),
        ("Cy - MA Ermor Reborn", "other words"),
        ("Cy - Van", "'MA Vanheim' or 'MA Vanarus'"),
        ("Cy - Ermor or Pythium", "more than one nation"),
        ("Cy - Ermor / Pythium", "more than one nation"),
        ("Cy - MA Ermor (Pythium)", "more than one nation"),
        ("Cy: Ermor, Pythium", "several nations after one name"),
        ("Cy: is MA Ermor taken?", "other words"),
        ("Cy: anything but Ermor", "'but'"),
        ("Banned: MA Ermor", "'Banned'"),
        ("Cy - Ermor (dropped)", "'dropped'"),
        ("Ann - Ermor", "second nation"),
        ("Cy - Ulm", "listed twice"),
        ("Cy - EA Ermor", "one era"),
        ("Cy - Ur", "one era"),
        ("Cy - EA Sceleria", "Did you mean 'MA Sceleria'?"),
        ("Cy - Ermor - 2", "'Team 2'"),
        ("Cy - Ermor (44)", "in Dominions 5"),
        ("# Cy - Ermor", "comment"),
        ("North:", "write 'Team' before it"),
        ("Team 3", "no players under it"),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(line, cause):
    message = refusal(f"Ann - MA Ulm\nBob - MA Man\n{line}")
    assert message.startswith("lobby:3:")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann - MA Ulm\nBob - Man\nErmor - free", "says 'free'"),
        ("Ulm - Man\nMA Ermor", "more than one nation"),
        ("MA Ulm (A)\nMan (A)\nErmor (B)\nPythium (B)", "write 'Team'"),
        ("Al - MA Ulm - Red\nBo - Man - Red\nCy - Ermor - Blue\nDi - Pan - Blue", "'Team Red'"),
        ("Red | Al | MA Ulm\nRed | Bo | Man\nBlue | Cy | Ermor\nBlue | Di | Pan", "'Team Red'"),
        ("1 - MA Ulm\n1 - Man\n2 - Ermor\n2 - Pythium", "'Team 1'"),
        ("Team 1 | Team 2\nMA Ulm | Man", "more than one team"),
        ("Team 1\nMA Ulm\nMan - Team 2\nTeam 2\nErmor", "another team"),
        ("Team 1: MA Ulm, Moonfolk\nTeam 2: Man, Ermor", "no nation 'Moonfolk'"),
        ("MA Ulm, Man, Moonfolk", "no nation 'Moonfolk'"),
        ("Nation,Player\nMA Ulm,Ann\nMan,\nErmor,Bob", "has no player"),
        ("Player,Nation\nAnn,MA Ulm\nBob,\nCy,Man", "has no nation"),
        ("Player,Nation,Status\nAnn,MA Ulm,\nBob,Man,dropped\nCy,Ermor,", "'dropped'"),
        ("MA Ulm\nMan - Team 1\nErmor - Team 2", "give every player a team"),
        ("MA Man, Team Red: MA Ulm\nMA Ermor, Team Blue: MA Pythium", "every player a team"),
        ("Team 1: MA Ulm, Man Team 2: MA Ermor, Pythium", "more than one nation"),
        ("Player,Nation,,Player,Nation\nA,MA Ulm,,B,Man\nC,Ermor,,D,Ys", "two columns"),
        ("Player,Nation,Ally\nA,MA Ulm,B\nB,Man,A", "a column 'Team'"),
        ("Ann — 9:05\nMA Ulm\nErmor\nBob — 9:06\nMan", "'Ann' a second nation"),
        ("Ann: MA Ulm\nBob: Ys\nCy: thanks man", "other words"),
        ("Ann: MA Ulm\nBob: Ys\nCy: anyone know when we start?", "Delete the line"),
        ("Game Master - Ulmm\nAnn - MA Ermor\nBob - Man", "no nation 'Ulmm'"),
        ("Ulm\nVanheim", "several eras"),
        ("Era: MA\nUlm\nEA Ermor", "one era"),
        ("Players:", "0 are listed"),
        ("MA Ulm\n" * 1001, "1000 lines"),
    ],
    ids=lambda value: value[:40],
)
def test_a_doubtful_lobby_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


def test_a_realm_may_follow_a_nation():
    players = read_lobby("Ann - MA Abysia (cave)\nBob - any (UW)\nCave - Ulm")
    assert [each.realm for each in players] == ["cave", "sea", "land"]


def test_any_text_gives_players_or_a_clear_error():
    chance = random.Random(1)
    bits = [
        *"():-|#@?.,;'\"\t\n\n\n",
        "Ulm",
        "MA",
        "Pan",
        "any",
        "Team",
        "1",
        "56",
        "Nation",
        "9:05",
    ]
    for _ in range(500):
        text = " ".join(chance.choices(bits, k=chance.randint(1, 14))) + "\n"
        with contextlib.suppress(mapgen.InputError):
            assert len(read_lobby(text)) >= 2


def test_every_bad_line_is_reported_at_once():
    lines = refusal("MA Ulm\nMoonfolk\n\nMan\nVan\nUlm\nEA Ermor").split("\n")
    assert [line.split(":")[1] for line in lines] == ["2", "5", "6", "7"]


def test_what_is_left_out_is_named():
    text = "Game: Winter\nAnn - MA Ulm (new here)\n~~Cy - Ermor~~\nBob - Man\n"
    notices = plan_build(draft_with_lobby({}, text)).notices
    assert sorted(notice.split("'")[1] for notice in notices) == [
        "Game: Winter",
        "new here",
        "~~Cy - Ermor~~",
    ]


def test_a_mods_nations_are_found_like_the_others(tmp_path):
    mod = '#selectnation 200\n#name "New Ulm"\n#epithet "Moon Lords"\n#era 2\n#end'
    (tmp_path / "moon.dm").write_text(mod)
    text = "Ann - New Ulm, Moon Lords\nBob - Ulm"
    assert read(text, f"mods={tmp_path / 'moon.dm'}") == "MA New Ulm/Ann, MA Ulm/Bob"


@pytest.mark.parametrize("game", ["dom5", "dom6"])
def test_a_player_named_after_a_nation_never_changes_the_nations(game):
    chance = random.Random(1)
    forms = ["{p} - {n}", "{n} ({p})", "{p}: {n}", "{i}. {p} | {n}", "{p},{n}", "{n}\t{p}"]
    table = list(nation_table(game).values())
    read_rightly = 0
    for _ in range(150):
        era, form = chance.choice(["EA", "MA", "LA"]), chance.choice(forms)
        nations = chance.sample([each for each in table if each.era == era], 5)
        names = [chance.choice(table).name[: chance.choice([3, 20])], "Ann", "Bob", "Cy", "Di"]
        chance.shuffle(names)
        text = "".join(
            form.format(i=index, p=name, n=chance.choice([each.name, each.title])) + "\n"
            for index, (name, each) in enumerate(zip(names, nations, strict=True), 1)
        )
        try:
            players = read_lobby(text, map(Override.parse, [f"game={game}", f"era={era}"]))
        except mapgen.InputError:
            continue
        assert [each.nation_id for each in players] == [each.id for each in nations], text
        read_rightly += 1
    assert read_rightly > 135


def test_a_build_shows_and_stores_the_lobby_of_a_file(tmp_path):
    (tmp_path / "my.yaml").write_text(json.dumps(CHEAP))
    sheet = "Player;Nation;Team\r\nZoë;MA Ulm;<i>North\r\nBob;Pelagia;South\r\n"
    (tmp_path / "sheet.csv").write_bytes(sheet.encode("utf-16"))
    result = run(
        "build", tmp_path / "my.yaml", "--lobby", tmp_path / "sheet.csv", "--out", tmp_path
    )
    assert "2  MA Pelagia  Bob     South     sea" in result.stderr
    players = mapgen.load(tmp_path / "Mine").players
    assert [(each.name, each.team, each.team_name) for each in players] == [
        ("Zoë", 1, "<i>North"),
        ("Bob", 2, "South"),
    ]
    assert "team &lt;i&gt;North" in (tmp_path / "Mine/report.html").read_text("utf-8")


def test_another_preset_gives_only_its_players_and_what_they_need(tmp_path):
    (tmp_path / "old.yaml").write_text("players: Ulm, Man\nera: LA\nwrap: none\nname: Old")
    world = mapgen.build(CHEAP, lobby=tmp_path / "old.yaml", write=False)
    assert (world.name, world.wrap) == ("Mine", "both")
    assert [each.nation for each in world.players] == ["LA Ulm", "LA Man"]
    assert len(read_lobby("mixed")) == 8


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"lobby": {"game": "dom5", "players": [49, 47]}}, "the lobby is for Dominions 5"),
        ({"lobby": {"wrap": "x"}}, "must list its players"),
        ({"lobby": "MA Ulm\nMan", "players": 4}, "not both"),
        ({"lobby": "lobby.xlsx"}, "as CSV"),
        ({"lobby": "absent.txt"}, "cannot read absent.txt"),
    ],
)
def test_a_lobby_that_does_not_fit_is_refused(arguments, cause):
    with pytest.raises(mapgen.InputError, match=cause):
        mapgen.build(CHEAP, write=False, **arguments)
