import games.strategy.engine.data.GameData;
import games.strategy.engine.data.GameParser;
import games.strategy.engine.data.PlayerID;
import games.strategy.engine.data.Territory;
import games.strategy.engine.data.UnitType;
import games.strategy.engine.framework.ServerGame;
import games.strategy.engine.framework.ui.NewGameChooser;
import games.strategy.engine.gamePlayer.IGamePlayer;
import games.strategy.net.HeadlessServerMessenger;
import games.strategy.net.Messengers;
import games.strategy.sound.HeadlessSoundChannel;
import games.strategy.triplea.ResourceLoader;
import games.strategy.triplea.attachments.TerritoryAttachment;
import games.strategy.triplea.delegate.EndRoundDelegate;
import games.strategy.triplea.settings.ClientSetting;
import games.strategy.triplea.ui.TripleAFrame;
import games.strategy.triplea.ui.display.HeadlessDisplay;
import games.strategy.triplea.ui.mapdata.MapData;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/**
 * Drives TripleA 1.9, which has no command line for a game without people.
 *
 * <p>Each line of standard input is a command, with tabs between its words, and is answered by one
 * line of JSON: "load XML", "play XML PLAYER ROUNDS", or "show XML PLAYER ROUNDS", which plays in the
 * game's own window and leaves it open. PLAYER is a kind, such as "Easy (AI)".
 */
public class Harness {
  public static void main(String[] arguments) {
    PrintStream answers = System.out;
    System.setOut(System.err); // the engine prints too
    int status = 0;
    try (var commands =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
      ClientSetting.AI_PAUSE_DURATION.save("0");
      for (String line; (line = commands.readLine()) != null; ) {
        String[] words = line.split("\t");
        GameData data = parse(words[1]);
        if (words[0].equals("load")) {
          answers.println(inspect(data));
        } else {
          answers.println(play(data, words[2], Integer.parseInt(words[3]), words[0].equals("show")));
        }
      }
    } catch (Throwable error) {
      error.printStackTrace();
      status = 1;
    }
    Runtime.getRuntime().halt(status); // the engine's threads never end
  }

  static GameData parse(String path) throws Exception {
    try (InputStream xml = new FileInputStream(path)) {
      return new GameParser(path).parse(xml, new AtomicReference<>(), false);
    }
  }

  /** Loads the map's files as the window does, and lists what a player would find wrong. */
  static String inspect(GameData data) {
    ResourceLoader files =
        ResourceLoader.getMapResourceLoader((String) data.getProperties().get("mapName"));
    MapData map = new MapData(files);
    map.verify(data);
    List<String> faults = new ArrayList<>();
    int links = 0;
    for (Territory territory : data.getMap().getTerritories()) {
      String name = territory.getName();
      Point centre = map.getCenter(territory);
      if (!name.equals(map.getTerritoryAt(centre.x, centre.y))) {
        faults.add("a click on the centre misses " + name);
      }
      if (!map.getTerritoryNameImages().containsKey(name)) {
        faults.add("no picture of the name " + name);
      }
      links += data.getMap().getNeighbors(territory).size();
    }
    for (PlayerID player : data.getPlayerList().getPlayers()) {
      List<String> pictures = new ArrayList<>();
      for (UnitType unit : data.getUnitTypeList()) {
        pictures.add("units/" + player.getName() + "/" + unit.getName() + ".png");
      }
      for (String size : List.of("", "_small", "_large")) {
        pictures.add("flags/" + player.getName() + size + ".png");
      }
      pictures.stream().filter(p -> !files.hasPath(p)).forEach(p -> faults.add("no " + p));
    }
    return String.format(
        "{\"territories\": %d, \"links\": %d, \"alliances\": %s, \"listed\": %s, \"faults\": %s}",
        data.getMap().getTerritories().size(),
        links / 2,
        quoted(data.getAllianceTracker().getAlliances().stream().sorted().toList()),
        quoted(listedGames()),
        quoted(faults));
  }

  /** What the dialog for choosing a game offers. */
  static List<String> listedGames() {
    return Collections.list(NewGameChooser.getNewGameChooserModel().elements()).stream()
        .map(entry -> entry.getGameName())
        .toList();
  }

  /** Lets the AI play every side, until one wins or the rounds are over. */
  static String play(GameData data, String kind, int rounds, boolean shown) throws Exception {
    Map<String, String> kinds = new HashMap<>();
    data.getPlayerList().getPlayers().forEach(player -> kinds.put(player.getName(), kind));
    Set<IGamePlayer> players = data.getGameLoader().createPlayers(kinds);
    List<String> incomes = new ArrayList<>();
    ServerGame game =
        new ServerGame(data, players, Map.of(), new Messengers(new HeadlessServerMessenger())) {
          /** The engine saves as each round begins, which is the moment to look and to stop. */
          @Override
          public void saveGame(File autosave) {
            if (data.getSequence().getRound() > incomes.size() + 1) {
              incomes.add(incomes(data));
            }
            if (incomes.size() >= rounds || winners(data) != null) {
              throw new Finished();
            }
          }

          @Override
          public void stopGameSequence() {}
        };
    if (shown) {
      data.getGameLoader().startGame(game, players, false);
      for (Frame window : Frame.getFrames()) {
        window.setBounds(new Rectangle(Toolkit.getDefaultToolkit().getScreenSize()));
      }
    } else {
      game.addDisplay(new HeadlessDisplay());
      game.addSoundChannel(new HeadlessSoundChannel());
    }
    try {
      game.startGame();
    } catch (Finished finished) {
      if (shown) {
        for (Frame window : Frame.getFrames()) {
          window.setVisible(window instanceof TripleAFrame); // hides the last battle
        }
      } else {
        game.stopGame();
      }
    }
    return String.format(
        "{\"winners\": %s, \"incomes\": %s}",
        quoted(winners(data) == null ? List.of() : winners(data)), incomes);
  }

  static class Finished extends RuntimeException {}

  static List<String> winners(GameData data) {
    var winners = ((EndRoundDelegate) data.getDelegateList().getDelegate("endRound")).getWinners();
    return winners == null ? null : winners.stream().map(PlayerID::getName).toList();
  }

  static String incomes(GameData data) {
    List<String> entries = new ArrayList<>();
    for (PlayerID player : data.getPlayerList().getPlayers()) {
      List<Territory> owned = data.getMap().getTerritoriesOwnedBy(player);
      int income = owned.stream().mapToInt(TerritoryAttachment::getProduction).sum();
      entries.add("\"" + player.getName() + "\": " + income);
    }
    return "{" + String.join(", ", entries) + "}";
  }

  /** The exporter's names hold nothing that JSON must escape. */
  static String quoted(List<String> words) {
    return words.stream().map(word -> "\"" + word + "\"").collect(Collectors.joining(", ", "[", "]"));
  }
}
