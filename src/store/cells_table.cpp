#include "store/cells_table.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <array>
#include <deque>
#include <set>

#include "core/integer.hpp"
#include "core/text.hpp"
#include "store/audit.hpp"
#include "store/cover.hpp"
#include "store/database.hpp"

namespace grundy {
namespace {

enum CellsColumn { game_column, x_column, y_column, g_column, place_column };

// Stands beside SQLite's codes of relations, for `game IN (…)` with all the names passed at once.
constexpr char whole_list = 'L';

struct CellsTable : sqlite3_vtab {
  CellsContext* context = nullptr;
  std::vector<StoredGame> games;
  std::map<const StoredGame*, std::vector<StoredRegion>> regions;
  std::size_t most_kept = 0;
  // A join asks for the same tiles again and again.
  std::map<std::pair<const StoredGame*, Cell>, std::shared_ptr<const StoredTile>> recent;

  std::shared_ptr<const StoredTile> tile(const StoredGame& game, Cell corner) {
    if (recent.size() > most_kept) recent.clear();
    auto& kept = recent[{&game, corner}];
    if (kept) return kept;
    std::optional<StoredTile> found = context->store.tile(game, corner);
    if (!found) context->store.database().fail(SQLITE_CORRUPT);  // the two indexes disagree
    kept = std::make_shared<StoredTile>(std::move(*found));
    return kept;
  }

  // A sum over part of a table must not pass for that over the whole.
  void require_whole(const StoredGame& game, const Region& wanted) {
    Store& store = context->store;
    if (!regions.contains(&game)) regions[&game] = store.regions(game);
    for (const auto& [region, finished] : regions[&game]) {
      const Region part = intersection(region, wanted);
      const Region image = game.symmetric ? intersection(mirrored(region), wanted) : part;
      if (store.covers(game, part) && (image == part || store.covers(game, image))) {
        continue;
      }
      if (finished) throw Damaged(lost_tiles(game, region));
      store.note_once(fmt::format("the table of {} is unfinished, so some cells are missing",
                                  describe(game, region)));
    }
  }
};

// What a query asks for, as far as its conditions are simple. SQLite checks them all again.
struct Wanted {
  std::optional<std::set<std::string>> games;  // folded
  Region region{{0, max_pile}, {0, max_pile}};
  Range values{0, no_position - 1};

  // SQLite does not say whether an IN list ignores case or final spaces. So both are ignored here,
  // and its own check drops any game too many.
  static std::string folded(std::string name) {
    return lower_case(name.erase(name.find_last_not_of(' ') + 1));
  }
  bool may_be(const std::string& name) const { return !games || games->contains(folded(name)); }

  void add_game(sqlite3_value* value) {
    if (const auto* text = sqlite3_value_text(value))
      games->insert(folded(reinterpret_cast<const char*>(text)));
  }

  void narrow(int column, int relation, sqlite3_value* value) {
    if (column == game_column) {
      games.emplace();
      if (relation != whole_list) return add_game(value);
#if SQLITE_VERSION_NUMBER >= 3038000
      sqlite3_value* item = nullptr;
      for (int code = sqlite3_vtab_in_first(value, &item); code == SQLITE_OK;
           code = sqlite3_vtab_in_next(value, &item))
        add_game(item);
#endif
      return;
    }
    Range& range = column == x_column ? region.rows : column == y_column ? region.columns : values;
    if (sqlite3_value_type(value) == SQLITE_NULL) range = {0, -1};
    if (sqlite3_value_type(value) != SQLITE_INTEGER) return;
    const Pile bound = std::clamp<Pile>(sqlite3_value_int64(value), -1, max_pile);
    if (relation != SQLITE_INDEX_CONSTRAINT_LT && relation != SQLITE_INDEX_CONSTRAINT_LE) {
      range.first = std::max(range.first, bound);
    }
    if (relation != SQLITE_INDEX_CONSTRAINT_GT && relation != SQLITE_INDEX_CONSTRAINT_GE) {
      range.last = std::min(range.last, bound);
    }
  }
};

// The loop has no branch, so the compiler gives it vectors.
bool has_value_in(const StoredTile& tile, Range values) {
  if (values.empty()) return false;
  const auto first = static_cast<Value>(values.first), span = static_cast<Value>(values.size() - 1);
  Value found = 0;
  for (const Value value : tile.values) found |= value - first <= span ? 1 : 0;
  return found != 0;
}

// Goes through the wanted cells patch by patch. A patch is what is wanted of one tile, or of its
// mirror image. If the rows must come in order of x and y, all patches are listed at once and
// merged through a priority queue.
class CellsCursor : public sqlite3_vtab_cursor {
 public:
  void start(Wanted wanted, bool is_ordered) {
    wanted_ = std::move(wanted);
    is_ordered_ = is_ordered;
    next_game_ = 0;
    scan_.reset();
    patches_.clear();
    while (is_ordered && add_patches()) {
    }
    if (is_ordered) std::ranges::make_heap(patches_, is_later);
    find_position();
  }
  void advance() {
    step();
    find_position();
  }
  bool at_end() const { return patches_.empty(); }
  CellsTable& table() const { return *static_cast<CellsTable*>(pVtab); }

  void give(int column, sqlite3_context* result) const {
    const Patch& patch = patches_.front();
    if (column == game_column) {
      sqlite3_result_text(result, patch.game->name.c_str(),
                          static_cast<int>(patch.game->name.size()), SQLITE_STATIC);
    } else if (column == g_column) {
      sqlite3_result_int64(result, patch.value());
    } else if (column == place_column) {
      const std::array<Pile, 3> place{patch.game - table().games.data(), patch.cell.x,
                                      patch.cell.y};
      sqlite3_result_blob(result, place.data(), sizeof place, SQLITE_TRANSIENT);
    } else if (column == x_column || patch.game->piles != 1) {
      sqlite3_result_int64(result, column == x_column ? patch.cell.x : patch.cell.y);
    }
  }

 private:
  struct Patch {
    const StoredGame* game;
    Region region;
    bool is_mirrored;
    Cell cell = first_cell(region);
    std::shared_ptr<const StoredTile> tile{};  // read when it is first needed

    Value value() const {
      return (is_mirrored ? mirrored(tile->view()) : tile->view()).at(cell.x, cell.y);
    }

    // Passes over the cells of its row whose values are not wanted, and stays on the last of them.
    void skip_to_last_outside(Range values) {
      const Tile view = is_mirrored ? mirrored(tile->view()) : tile->view();
      Pile y = cell.y;
      while (y < region.columns.last && !values.contains(view.at(cell.x, y + 1))) ++y;
      cell.y = y;
    }
  };

  // The y of a one-pile game is NULL, which comes before every number.
  static bool is_later(const Patch& a, const Patch& b) {
    return std::tie(a.cell, a.game->piles) > std::tie(b.cell, b.game->piles);
  }

  // Past the front patch's present cell.
  void step() {
    if (is_ordered_) std::ranges::pop_heap(patches_, is_later);
    Patch& patch = is_ordered_ ? patches_.back() : patches_.front();
    if (++patch.cell.y > patch.region.columns.last)
      patch.cell = {patch.cell.x + 1, patch.region.columns.first};
    if (patch.cell.x > patch.region.rows.last)
      return is_ordered_ ? patches_.pop_back() : patches_.pop_front();
    if (is_ordered_) std::ranges::push_heap(patches_, is_later);
  }

  // Moves on to the next cell that is a position, if one is left.
  void find_position() {
    for (;; step()) {
      while (patches_.empty()) {
        if (!add_patches()) return;
      }
      Patch& patch = patches_.front();
      if (!patch.tile) {
        const Cell cell = patch.is_mirrored ? mirrored(patch.cell) : patch.cell;
        patch.tile = table().tile(*patch.game, {grid_start(cell.x), grid_start(cell.y)});
        const bool is_large = cell_count(patch.region) > tile_side;
        if (is_large && !has_value_in(*patch.tile, wanted_.values)) {
          patch.region = {{patch.cell.x, patch.cell.x}, {patch.cell.y, patch.cell.y}};
        }
      }
      if (wanted_.values.contains(patch.value())) return;
      if (!is_ordered_) patch.skip_to_last_outside(wanted_.values);
    }
  }

  // Adds the patches of the next batch of tiles. False at the end.
  bool add_patches() {
    if (!scan_ && !next_game()) return false;
    const std::vector<Region> batch = scan_->next();
    if (batch.empty()) scan_.reset();
    const auto add = [&](const Region& region, bool is_mirrored) {
      const Region patch = intersection(region, wanted_.region);
      if (!patch.empty()) patches_.push_back({game_, patch, is_mirrored});
    };
    for (const auto& [rows, columns] : batch) {
      add({rows, columns}, false);
      if (game_->symmetric) add({intersection(columns, {rows.last + 1, max_pile}), rows}, true);
    }
    return true;
  }

  bool next_game() {
    const std::vector<StoredGame>& games = table().games;
    do {
      if (next_game_ == games.size()) return false;
      game_ = &games[next_game_++];
    } while (!wanted_.may_be(game_->name));
    table().context->before_reading(*game_);
    Region region = wanted_.region;
    if (game_->piles == 1) region.columns = intersection(region.columns, {0, 0});
    scan_.emplace(table().context->store, *game_, region);
    table().require_whole(*game_, region);
    return true;
  }

  Wanted wanted_;
  bool is_ordered_ = false;
  std::size_t next_game_ = 0;
  const StoredGame* game_ = nullptr;
  std::optional<TileScan> scan_;
  std::deque<Patch> patches_;  // a priority queue, if the rows are ordered
};

// Runs a step that SQLite has called, and keeps any exception for the query to throw.
template <class Step>
int guarded(CellsContext& context, const Step& step) {
  try {
    step();
    return SQLITE_OK;
  } catch (...) {
    context.failure = std::current_exception();
    return SQLITE_ERROR;
  }
}

int connect(sqlite3* connection, void* shared, int /*count*/, const char* const* /*words*/,
            sqlite3_vtab** made, char** /*message*/) {
  auto& context = *static_cast<CellsContext*>(shared);
  // SQLite may answer an OR by two searches, and needs a key to tell which rows they share.
  const int code = sqlite3_declare_vtab(
      connection,
      "CREATE TABLE x(game TEXT, x INTEGER, y INTEGER, g INTEGER, place HIDDEN PRIMARY KEY) "
      "WITHOUT ROWID");
  if (code != SQLITE_OK) return code;
  return guarded(context, [&] {
    auto table = std::make_unique<CellsTable>();
    table->context = &context;
    table->games = context.store.games();
    const double room = context.store.database().run().memory_budget() / 8;
    table->most_kept =
        static_cast<std::size_t>(std::min(2048.0, room / (sizeof(Value) * tile_side * tile_side)));
    *made = table.release();
  });
}

// A condition that narrows the search is passed on as two bytes: its column and its relation.
int plan(sqlite3_vtab* /*table*/, sqlite3_index_info* query) {
  constexpr std::array relations{SQLITE_INDEX_CONSTRAINT_EQ, SQLITE_INDEX_CONSTRAINT_GT,
                                 SQLITE_INDEX_CONSTRAINT_GE, SQLITE_INDEX_CONSTRAINT_LT,
                                 SQLITE_INDEX_CONSTRAINT_LE};
  constexpr double share_in_a_bound = 0.1;
  std::array<double, 3> choices{4, 1e4, 1e4};  // of game, x and y
  sqlite3_str* const codes = sqlite3_str_new(nullptr);
  int used = 0;
  double share_read = 1;
  for (int i = 0; i < query->nConstraint; ++i) {
    const auto& [column, relation, usable, unused] = query->aConstraint[i];
    const bool is_equality = relation == SQLITE_INDEX_CONSTRAINT_EQ;
    const bool narrows =
        column == game_column
            ? is_equality && sqlite3_vtab_collation(query, i) == std::string("BINARY")
            : (column == x_column || column == y_column || column == g_column) &&
                  std::ranges::find(relations, relation) != relations.end();
    if (usable == 0 || !narrows) continue;
    query->aConstraintUsage[i].argvIndex = ++used;
    bool is_list = false;
#if SQLITE_VERSION_NUMBER >= 3038000
    is_list = column == game_column && sqlite3_vtab_in(query, i, 1) != 0;
#endif
    sqlite3_str_appendf(codes, "%c%c", '0' + column, is_list ? whole_list : relation);
    // A condition on g saves rows, but every tile must still be read.
    if (column == g_column) {
      share_read = share_in_a_bound;
      continue;
    }
    choices.at(column) = is_equality ? 1 : std::max(1.0, choices.at(column) * share_in_a_bound);
  }
  query->estimatedCost =
      choices[game_column] * choices[x_column] * choices[y_column] * (1 + share_read) / 2;
  query->estimatedRows = static_cast<sqlite3_int64>(query->estimatedCost);
  const auto is_ordered_by = [&](int i, int column) {
    return query->nOrderBy > i && query->aOrderBy[i].iColumn == column &&
           query->aOrderBy[i].desc == 0;
  };
  query->idxNum = query->orderByConsumed =
      is_ordered_by(0, x_column) &&
              (query->nOrderBy == 1 || (query->nOrderBy == 2 && is_ordered_by(1, y_column)))
          ? 1
          : 0;
  query->idxStr = sqlite3_str_finish(codes);
  query->needToFreeIdxStr = 1;
  return used > 0 && query->idxStr == nullptr ? SQLITE_NOMEM : SQLITE_OK;
}

CellsCursor& cursor_of(sqlite3_vtab_cursor* cursor) { return *static_cast<CellsCursor*>(cursor); }

int filter(sqlite3_vtab_cursor* cursor, int is_ordered, const char* codes, int count,
           sqlite3_value** values) {
  return guarded(*cursor_of(cursor).table().context, [&] {
    Wanted wanted;
    for (int i = 0; i < count; ++i) wanted.narrow(codes[2 * i] - '0', codes[2 * i + 1], values[i]);
    cursor_of(cursor).start(std::move(wanted), is_ordered != 0);
  });
}

sqlite3_module cells_module() {
  sqlite3_module module{};
  module.xCreate = module.xConnect = connect;
  module.xBestIndex = plan;
  module.xFilter = filter;
  module.xDestroy = module.xDisconnect = [](sqlite3_vtab* table) {
    delete static_cast<CellsTable*>(table);
    return SQLITE_OK;
  };
  module.xOpen = [](sqlite3_vtab* table, sqlite3_vtab_cursor** made) {
    return guarded(*static_cast<CellsTable*>(table)->context, [&] { *made = new CellsCursor(); });
  };
  module.xClose = [](sqlite3_vtab_cursor* cursor) {
    delete &cursor_of(cursor);
    return SQLITE_OK;
  };
  module.xNext = [](sqlite3_vtab_cursor* cursor) {
    return guarded(*cursor_of(cursor).table().context, [&] { cursor_of(cursor).advance(); });
  };
  module.xEof = [](sqlite3_vtab_cursor* cursor) { return cursor_of(cursor).at_end() ? 1 : 0; };
  module.xColumn = [](sqlite3_vtab_cursor* cursor, sqlite3_context* result, int column) {
    cursor_of(cursor).give(column, result);
    return SQLITE_OK;
  };
  return module;
}

}  // namespace

void create_cells_table(CellsContext& context) {
  static const sqlite3_module module = cells_module();
  Database& database = context.store.database();
  sqlite3_create_module(database.handle(), "checked_cells", &module, &context);
  database.script("CREATE VIRTUAL TABLE temp.cells USING checked_cells");
}

}  // namespace grundy
