#include "store/writer.hpp"

#include <fmt/format.h>

#include "core/integer.hpp"
#include "store/certificates.hpp"
#include "store/cover.hpp"
#include "store/file.hpp"
#include "store/format.hpp"
#include "store/packing.hpp"

namespace grundy {
namespace {

// One statement lists all the piles along a side of a tile. A one-pile game needs a row of `piles`
// for each value that it stores, so this must be fast.
const std::string& insert_piles() {
  static const std::string sql = [] {
    std::string offsets = "(0)";
    for (Pile i = 1; i < tile_side; ++i) offsets += fmt::format(",({})", i);
    return "INSERT OR IGNORE INTO piles SELECT ?, ?, ? + column1 FROM (VALUES" + offsets +
           ") WHERE column1 < ?";
  }();
  return sql;
}

}  // namespace

StoreWriter::StoreWriter(const std::string& path, const Run& run)
    : Store(open_to_write(path, run)) {}

Database& StoreWriter::writing() {
  if (database().in_transaction()) return database();
  database().wait_for_readers();
  database().script("BEGIN IMMEDIATE");
  return database();
}

void StoreWriter::commit() { commit_transaction(database()); }

void StoreWriter::expect_long_write() {
  commit();
  start_log(database());
}

std::optional<std::int64_t> StoreWriter::require_place_for(const StoredGame& game) {
  const auto entry = game_named(game.name);
  if (!entry) return std::nullopt;
  if (entry->game == game) return entry->id;
  throw InputError(
      fmt::format(
          "{} holds {} with other rules; rename the game, or have 'tables' remove the stored one",
          path(), game.name),
      another_store());
}

std::int64_t StoreWriter::add_game(const StoredGame& game) {
  if (const auto id = require_place_for(game)) return *id;
  if (game.name.find(" at z=") != std::string::npos) {
    writing().script("CREATE VIEW IF NOT EXISTS cells3(game, x, y, z, g) AS\n" +
                     cells3_query(false));
  }
  writing().execute("INSERT INTO games VALUES(NULL, ?, ?, ?, ?)", game.name, game.definition,
                    game.piles, game.symmetric ? 1 : 0);
  return database().number("SELECT last_insert_rowid()");
}

void StoreWriter::put_region(const StoredGame& game, const StoredRegion& region) {
  const std::int64_t id = add_game(game);
  if (database().number("SELECT count(*) FROM sqlite_master WHERE name = 'zero_cells'") == 0)
    writing().script("CREATE VIEW zero_cells(game, x, y) AS\n" + zero_cells_query(false));
  const auto supersedes = [&](const StoredRegion& a, const StoredRegion& b) {
    return (a.finished || !b.finished) && Cover{a.region, game.symmetric}.includes(b.region);
  };
  std::vector<StoredRegion> listed = regions(game);
  if (std::ranges::any_of(listed, [&](const auto& old) { return supersedes(old, region); })) return;
  std::erase_if(listed, [&](const auto& old) { return supersedes(region, old); });
  listed.push_back(region);
  writing().execute("DELETE FROM regions WHERE game_id = ?", id);
  for (const auto& [area, finished] : listed) {
    database().execute("INSERT INTO regions VALUES(?, ?, ?, ?, ?, ?)", id, area.rows.first,
                       area.rows.last, area.columns.first, area.columns.last, finished ? 1 : 0);
  }
}

void StoreWriter::list_piles(std::int64_t game_id, int side, Range piles) {
  writing().execute(insert_piles(), game_id, side, piles.first, piles.size());
}

void StoreWriter::put_tile(std::int64_t game_id, const PackedTile& tile) {
  const auto& [rows, columns] = tile.region;
  writing().execute("INSERT OR REPLACE INTO tiles VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?)", game_id,
                    rows.first, columns.first, rows.size(), columns.size(), tile.width, tile.blanks,
                    tile.checksum, Blob{tile.data});
  for (const auto& [side, piles] : {std::pair(1, rows), std::pair(2, columns)}) {
    const char* const is_listed = "SELECT 1 FROM piles WHERE game_id = ? AND side = ? AND pile = ?";
    if (database().number(is_listed, game_id, side, piles.last) == 0) {
      list_piles(game_id, side, piles);
    }
  }
}

std::vector<UnlistedPiles> unlisted_piles(Store& store, const StoredGame& game) {
  std::vector<UnlistedPiles> unlisted;
  for (const int side : {1, 2}) {
    const std::string sql = fmt::format(
        "SELECT start, size FROM (SELECT {0} AS start, min(max({1}), {2}) AS size FROM tiles "
        "WHERE game_id = ?1 AND {0} BETWEEN 0 AND ?3 GROUP BY {0}) WHERE size > (SELECT count(*) "
        "FROM piles WHERE game_id = ?1 AND side = ?2 AND pile BETWEEN start AND start + size - 1)",
        side == 1 ? "x" : "y", side == 1 ? "height" : "length", tile_side);
    Statement row = store.database().query(sql, store.id_of(game), side, max_pile);
    while (row.step()) {
      unlisted.push_back({side, {row.integer(0), row.integer(0) + row.integer(1) - 1}});
    }
  }
  return unlisted;
}

void StoreWriter::restore_piles(const StoredGame& game) {
  const std::int64_t id = add_game(game);
  for (const auto& [side, piles] : unlisted_piles(*this, game)) list_piles(id, side, piles);
}

bool StoreWriter::remove(const std::string& name) {
  const auto entry = game_named(name);
  if (!entry) return false;
  const std::int64_t id = entry->id;
  // In short transactions, each of which leaves a sound store and frees some of the disk.
  const auto in_steps = [&](const char* sql) {
    for (bool has_more = true; has_more;) {
      database().run().check_interrupt();
      even_on_a_full_disk([&] {
        writing().execute(sql, id);
        has_more = database().number("SELECT changes()") > 0;
      });
    }
  };
  even_on_a_full_disk(
      [&] { writing().execute("UPDATE regions SET finished = 0 WHERE game_id = ?", id); });
  in_steps(
      "DELETE FROM tiles WHERE rowid IN "
      "(SELECT rowid FROM tiles WHERE game_id = ? ORDER BY x DESC, y DESC LIMIT 1024)");
  in_steps(
      "DELETE FROM piles WHERE game_id = ?1 AND (side, pile) IN "
      "(SELECT side, pile FROM piles WHERE game_id = ?1 LIMIT 262144)");
  even_on_a_full_disk([&] {
    writing().execute(
        "DELETE FROM blocks WHERE line_id IN (SELECT id FROM lines WHERE game_id = ?)", id);
    writing().execute("DELETE FROM lines WHERE game_id = ?", id);
    if (has_certificates(*this))
      writing().execute("DELETE FROM certificates WHERE game_id = ?", id);
    writing().execute("DELETE FROM regions WHERE game_id = ?", id);
    writing().execute("DELETE FROM games WHERE id = ?", id);
  });
  return true;
}

// A journal in memory does not survive a kill, so it is used only where the disk has room for none.
void StoreWriter::even_on_a_full_disk(const std::function<void()>& transaction) try {
  transaction();
  commit();
} catch (const DiskFull&) {
  if (database().in_transaction()) database().script("ROLLBACK");
  database().script("PRAGMA journal_mode = MEMORY");
  transaction();
  commit();
  database().script("PRAGMA journal_mode = DELETE");
}

}  // namespace grundy
