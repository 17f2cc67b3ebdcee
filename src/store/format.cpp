#include "store/format.hpp"

#include <fmt/format.h>

#include "grundy/version.hpp"

namespace grundy {
namespace {

constexpr const char* games_table = R"(CREATE TABLE games(
  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, definition TEXT NOT NULL,
  piles INTEGER NOT NULL, symmetric INTEGER NOT NULL))";

constexpr const char* regions_table = R"(CREATE TABLE regions(
  game_id INTEGER NOT NULL, first_row INTEGER NOT NULL, last_row INTEGER NOT NULL,
  first_column INTEGER NOT NULL, last_column INTEGER NOT NULL, finished INTEGER NOT NULL))";

constexpr const char* tiles_table = R"(CREATE TABLE tiles(
  game_id INTEGER NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL,
  height INTEGER NOT NULL, length INTEGER NOT NULL, width INTEGER NOT NULL,
  blanks INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL))";

constexpr const char* piles_table = R"(CREATE TABLE piles(
  game_id INTEGER NOT NULL, side INTEGER NOT NULL, pile INTEGER NOT NULL,
  PRIMARY KEY(game_id, side, pile)) WITHOUT ROWID)";

constexpr const char* lines_table = R"(CREATE TABLE lines(
  id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL, axis TEXT NOT NULL, line INTEGER NOT NULL,
  status TEXT NOT NULL, preperiod INTEGER, period INTEGER, shift INTEGER, checked_to INTEGER,
  first_term INTEGER NOT NULL, last_term INTEGER NOT NULL, checksum INTEGER NOT NULL,
  UNIQUE(game_id, axis, line)))";

constexpr const char* blocks_table = R"(CREATE TABLE blocks(
  line_id INTEGER NOT NULL, first_term INTEGER NOT NULL, base INTEGER NOT NULL,
  width INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL,
  UNIQUE(line_id, first_term)))";

constexpr const char* tables_view = R"(CREATE VIEW tables(
  game, first_row, last_row, first_column, last_column, finished) AS
SELECT name, first_row, last_row, CASE piles WHEN 2 THEN first_column END,
  CASE piles WHEN 2 THEN last_column END, finished
FROM games JOIN regions ON game_id = games.id)";

constexpr const char* periods_view = R"(CREATE VIEW periods(
  game, axis, line, preperiod, period, shift, status, checked_to) AS
SELECT name, axis, line, preperiod, period, shift, status, checked_to
FROM games JOIN lines ON game_id = games.id)";

// Plain SQL turns a byte into a number by finding it among all bytes.
std::string value_at(const std::string& offset) {
  constexpr int byte_values = 256;
  std::string all_bytes;
  for (int byte = 0; byte < byte_values; ++byte) all_bytes += fmt::format("{:02x}", byte);
  const auto byte = [&](int i) {
    return fmt::format("(instr(x'{}', substr(t.data, {} + {}, 1)) - 1)", all_bytes, offset, i + 1);
  };
  std::string sum = byte(0);
  for (int i = 1; i < 4; ++i) {
    sum += fmt::format("\n  + CASE WHEN t.width > {} THEN {} << {} ELSE 0 END", i, byte(i), 8 * i);
  }
  return sum;
}

// The query ties each pile to its tile twice: the corner is the pile rounded down, and the pile
// lies within the tile. So the planner can find tiles from piles, or piles from tiles.
std::string cells_part(int piles, const std::string& x_and_y, const std::string& condition,
                       std::string_view name = "games.name") {
  const bool has_columns = piles == 2;
  const std::string offset = has_columns ? "((r.pile - t.x) * t.length + c.pile - t.y) * t.width"
                                         : "(r.pile - t.x) * t.width";
  const char* const column_join = R"(
  AND c.game_id = games.id AND c.side = 2
  AND t.y = c.pile & -64 AND c.pile BETWEEN t.y AND t.y + t.length - 1)";
  return fmt::format(R"(SELECT {}, {}, CAST({} AS INTEGER)
FROM games CROSS JOIN tiles t, piles r{}
WHERE games.piles = {}{} AND t.game_id = games.id
  AND r.game_id = games.id AND r.side = 1
  AND t.x = r.pile & -64 AND r.pile BETWEEN t.x AND t.x + t.height - 1{}
  AND (t.blanks = 0 OR substr(t.data, {} + 1, t.width) <> substr(x'ffffffff', 1, t.width)))",
                     name, x_and_y, value_at(offset), has_columns ? ", piles c" : "", piles,
                     condition, has_columns ? column_join : "", offset);
}

// The stored cells, their mirror images, and heaps. The casts give the three parts the same column
// types, without which SQLite would not hand a query's conditions down to them.
std::string cells_view() {
  return fmt::format(
      "CREATE VIEW cells(game, x, y, g) AS\n{}\nUNION ALL\n{}\nUNION ALL\n{}",
      cells_part(2, "c.pile, r.pile", " AND games.symmetric AND c.pile - t.x >= t.height"),
      cells_part(2, "r.pile, c.pile", ""), cells_part(1, "r.pile, CAST(NULL AS INTEGER)", ""));
}

}  // namespace

const std::vector<SchemaObject>& store_schema() {
  static const std::vector<SchemaObject> schema{
      {"games", games_table},
      {"regions", regions_table},
      {"tiles", tiles_table},
      {"tiles_by_row", "CREATE UNIQUE INDEX tiles_by_row ON tiles(game_id, x, y)"},
      {"tiles_by_column", "CREATE UNIQUE INDEX tiles_by_column ON tiles(game_id, y, x)"},
      {"piles", piles_table},
      {"lines", lines_table},
      {"blocks", blocks_table},
      {"tables", tables_view},
      {"periods", periods_view},
      {"cells", cells_view()},
  };
  return schema;
}

const SchemaObject& certificates_table() {
  static const SchemaObject table{"certificates", R"(CREATE TABLE certificates(
  game_id INTEGER NOT NULL, kind TEXT NOT NULL, checksum INTEGER NOT NULL, data TEXT NOT NULL))"};
  return table;
}

// A slice's name is that of its game, then ` at z=`, and then the third pile.
std::string cells3_query(bool over_cells) {
  const std::string name = "substr(games.name, 1, instr(games.name, ' at z=') - 1)";
  const std::string z = "CAST(substr(games.name, instr(games.name, ' at z=') + 6) AS INTEGER)";
  const std::string is_slice = " AND instr(games.name, ' at z=') > 0";
  if (over_cells) {
    return fmt::format(
        "SELECT {}, x, y, {}, g FROM games CROSS JOIN cells WHERE cells.game = games.name{}", name,
        z, is_slice);
  }
  return cells_part(2, "c.pile, r.pile, " + z,
                    is_slice + " AND games.symmetric AND c.pile - t.x >= t.height", name) +
         "\nUNION ALL\n" + cells_part(2, "r.pile, c.pile, " + z, is_slice, name);
}

// It searches the bytes of each tile for a zero, and again after each that it finds. Zero bytes
// that straddle two values are passed over.
std::string zero_cells_query(bool over_cells) {
  if (over_cells) return "SELECT game, x, y FROM cells WHERE g = 0";
  return R"(WITH RECURSIVE found(tile, byte) AS (
  SELECT rowid, instr(data, zeroblob(width)) FROM tiles
  UNION ALL
  SELECT tile, byte + nullif(instr(substr(data, byte + 1), zeroblob(width)), 0)
  FROM found CROSS JOIN tiles ON tiles.rowid = tile WHERE byte > 0),
zeros(game_id, x, y, last_row) AS (
  SELECT game_id, x + (byte - 1) / width / length, y + (byte - 1) / width % length, x + height - 1
  FROM found CROSS JOIN tiles ON tiles.rowid = tile WHERE byte > 0 AND (byte - 1) % width = 0)
SELECT name, CASE WHEN mirrored THEN y ELSE x END,
  CASE WHEN piles = 1 THEN NULL WHEN mirrored THEN x ELSE y END
FROM zeros CROSS JOIN games ON games.id = game_id
  CROSS JOIN (SELECT 0 AS mirrored UNION ALL SELECT 1)
WHERE NOT mirrored OR (piles = 2 AND symmetric AND y > last_row))";
}

const char* planner_statistics() {
  return R"(ANALYZE sqlite_master;
INSERT INTO sqlite_stat1 VALUES
  ('games', 'sqlite_autoindex_games_1', '4 1'),
  ('piles', 'piles', '131072 32768 16384 1'),
  ('tiles', 'tiles_by_row', '262144 65536 256 1'),
  ('tiles', 'tiles_by_column', '262144 65536 256 1'))";
}

int written_store_format() { return store_format; }

}  // namespace grundy
