"""Debian's TripleA, run through Harness.java in a home folder of its own."""

import json
import shutil
import subprocess
from pathlib import Path

ENGINE = Path("/usr/share/games/triplea/bin")
MISSING = "TripleA and a Java compiler are missing: apt-get install triplea default-jdk-headless"


def is_installed():
    return (ENGINE / "triplea.jar").is_file() and shutil.which("javac") is not None


class Engine:
    """One Java process, which answers one command at a time."""

    def __init__(self, home, window=False):
        self.maps = home / "triplea" / "downloadedMaps"
        self.maps.mkdir(parents=True, exist_ok=True)
        self.log = home / "engine.log"
        settings = {
            "triplea.headless": "true",  # or else a victory waits for a click
            "java.awt.headless": str(not window).lower(),
            "user.home": home,
            "java.util.prefs.userRoot": home,
        }
        command = ["java", "-Xmx1g", "-XX:+UseSerialGC", "-cp", ENGINE / "triplea.jar"]
        command += ["-XX:TieredStopAtLevel=1"]  # the better compiler costs more than it saves
        command += [f"-D{key}={value}" for key, value in settings.items()]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, Path(__file__).resolve().with_name("Harness.java")],
                cwd=ENGINE,  # it reads game_engine.properties from there
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()

    def load(self, xml):
        """Counts and faults of a game whose map is in `self.maps`."""
        return self._ask("load", xml)

    def play(self, xml, ai, rounds):
        """The `winners`, if any, and the `incomes` of the nations after each round."""
        return self._ask("play", xml, f"{ai} (AI)", rounds)

    def show(self, xml, ai, rounds):
        """The same in the game's window, which stays open. It needs `window` and a display."""
        return self._ask("show", xml, f"{ai} (AI)", rounds)

    def _ask(self, *words):
        logged = self.log.stat().st_size
        print(*words, sep="\t", file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        # The engine reports an invalid game, and many errors of its AI, and carries on.
        said = self.log.read_bytes()[logged:].decode(errors="replace")
        if not answer or "Exception" in said:
            raise RuntimeError(f"TripleA says: {said[:4000]}")
        return json.loads(answer)
