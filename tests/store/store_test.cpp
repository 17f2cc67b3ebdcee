// The store on its own, with made-up values.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "store/audit.hpp"
#include "store/checksum.hpp"
#include "store/cover.hpp"
#include "store/packing.hpp"
#include "store/query.hpp"
#include "store/writer.hpp"
#include "support/plain_sql.hpp"
#include "support/workspace.hpp"

namespace grundy {
namespace {

using ::testing::HasSubstr;
using testing::PlainSql;
using ::testing::ThrowsMessage;

const StoredGame plain_game{"plain", "its rules", 2, false};
const StoredGame mirror_game{"mirror", "its rules", 2, true};
const StoredGame heap_game{"heap", "its rules", 1, false};

class StoreTest : public ::testing::Test {
 protected:
  void fill(const StoredGame& game, const Region& region, const std::function<Value(Cell)>& value) {
    StoreWriter writer(path);
    writer.put_region(game, {region, true});
    Cover{region, game.symmetric}.for_each([&](const Region& needed) {
      StoredTile tile{needed, {}};
      for (Pile x = needed.rows.first; x <= needed.rows.last; ++x) {
        for (Pile y = needed.columns.first; y <= needed.columns.last; ++y) {
          tile.values.push_back(value({x, y}));
        }
      }
      writer.put_tile(writer.add_game(game), pack(tile.view(), checksum(game)));
    });
    writer.commit();
  }

  void fill_three_games(Pile size) {
    fill(plain_game, Region::square(size), [](Cell c) { return 3 * c.x + c.y; });
    fill(mirror_game, Region::square(size), [](Cell c) { return c.x * c.y; });
    fill(heap_game, {{0, 8 * size}, {0, 0}}, [](Cell c) { return c.x % 7; });
  }

  // As PlainSql prints it.
  std::string query(const std::string& sql) const {
    std::string text;
    Query running(path, sql, {});
    for (std::vector<SqlValue> row; running.next(row); text.back() = '\n') {
      for (const SqlValue& value : row) {
        if (const auto* number = std::get_if<std::int64_t>(&value)) text += std::to_string(*number);
        if (const auto* words = std::get_if<std::string>(&value)) text += *words;
        text += '|';
      }
    }
    return text;
  }

  testing::Workspace workspace;
  std::string path = workspace.path("test.db");
};

// The expected values are those of xxHash 0.8.1.
TEST(Checksum, IsXxh64) {
  const auto of = [](int size, std::int64_t seed) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(i * 37 + 200);
    return static_cast<std::uint64_t>(checksum(bytes, seed));
  };
  EXPECT_EQ(of(0, 0), 0xef46db3751d8e999);
  EXPECT_EQ(of(3, 1), 0x850ef0acd16d205d);
  EXPECT_EQ(of(15, 2), 0xeea43eb0a6107a92);
  EXPECT_EQ(of(32, 3), 0xba60770816348610);
  EXPECT_EQ(of(111, -1), 0x36af61d568cef349U);
}

TEST(Cover, NeedsExactlyTheTilesOfItsCells) {
  std::mt19937 random(1);
  const auto range = [&] {
    const Pile first = random() % 260;
    return Range{first, first + static_cast<Pile>(random() % (random() % 2 == 0 ? 20 : 260))};
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Cover cover{{range(), range()}, trial % 4 != 0};
    std::map<Cell, Region> expected;
    for (Pile x = cover.region.rows.first; x <= cover.region.rows.last; ++x) {
      for (Pile y = cover.region.columns.first; y <= cover.region.columns.last; ++y) {
        const Cell cell = cover.symmetric && x > y ? Cell{y, x} : Cell{x, y};
        const Cell corner{grid_start(cell.x), grid_start(cell.y)};
        const Region part{{corner.x, cell.x}, {corner.y, cell.y}};
        Region& known = expected.try_emplace(corner, part).first->second;
        known = bounding(known, part);
      }
    }
    std::map<Cell, Region> found;
    cover.for_each([&](const Region& needed) { found[first_cell(needed)] = needed; });
    ASSERT_TRUE(found == expected) << "trial " << trial;
    ASSERT_EQ(cover.tiles(), expected.size());
  }
}

TEST_F(StoreTest, EachWidthKeepsItsLargestValueApartFromABlank) {
  const std::vector<std::pair<Value, int>> widths{{0, 1},        {254, 1},       {255, 2},
                                                  {65534, 2},    {65535, 3},     {16777214, 3},
                                                  {16777215, 4}, {4294967294, 4}};
  for (const auto& width : widths) {
    const std::vector<Value> values{width.first, no_position, width.first / 3};
    fill(plain_game, {{0, 0}, {0, 2}}, [&](Cell cell) { return values[cell.y]; });
    EXPECT_EQ(Store(path).tile(plain_game, {0, 0})->values, values);
    EXPECT_EQ(PlainSql(path)("SELECT width FROM tiles"), fmt::format("{}\n", width.second));
    const std::string rows = fmt::format("0|{}\n2|{}\n", values[0], values[2]);
    EXPECT_EQ(PlainSql(path)("SELECT y, g FROM cells ORDER BY y"), rows);
    EXPECT_EQ(query("SELECT y, g FROM cells ORDER BY y"), rows);
  }
}

TEST_F(StoreTest, ATileFailsWithAnyFieldChangedOrInAnotherPlace) {
  for (const char* change :
       {"height = 63", "height = 1e12", "height = 32, width = 2", "length = -1", "width = 0",
        "blanks = 1", "checksum = ~checksum", "data = x''", "data = zeroblob(4096)", "data = 7",
        "(data, checksum) = (SELECT data, checksum FROM tiles WHERE game_id = 1 AND y = 0)",
        "(data, checksum) = (SELECT data, checksum FROM tiles WHERE game_id = 2 AND y = 64)"}) {
    for (const StoredGame& game : {plain_game, mirror_game}) {
      fill(game, {{0, 63}, {0, 127}}, [](Cell) { return 5; });
    }
    PlainSql{path}(fmt::format("UPDATE tiles SET {} WHERE game_id = 1 AND y = 64", change));
    EXPECT_THROW(Store(path).tile(plain_game, {0, 64}), Damaged) << change;
    EXPECT_THROW(query("SELECT sum(g) FROM cells"), Damaged) << change;
    EXPECT_EQ(query("SELECT g FROM cells WHERE game = 'plain' AND x = 1 AND y = 1"), "5\n");
  }
}

TEST_F(StoreTest, OtherRulesUnderTheSameNameGetNothing) {
  fill(plain_game, Region::square(3), [](Cell) { return 1; });
  StoredGame edited = plain_game;
  edited.definition = "other rules";
  int notes = 0;
  Store store(path, {.on_note = [&](std::string_view) { ++notes; }});
  EXPECT_FALSE(store.covers(edited, Region::square(1)));
  EXPECT_FALSE(store.tile(edited, {0, 0}));
  EXPECT_EQ(notes, 1);
  EXPECT_THROW(StoreWriter(path).add_game(edited), InputError);
  PlainSql{path}("UPDATE games SET definition = 'other rules'");
  EXPECT_THROW(store.tile(edited, {0, 0}), Damaged);
}

TEST_F(StoreTest, TheViewAndTheCheckedTableGiveTheSameRows) {
  fill_three_games(70);
  for (const char* condition : {"1",
                                "x = 65",
                                "y = 3",
                                "y IS NULL",
                                "x = 65 OR y = 66",
                                "x > 62 AND x <= 64 AND y < 2",
                                "x IN (1, 69, 500) AND game IN ('heap', 'mirror')",
                                "x = '5' AND y = 6.0",
                                "x = NULL",
                                "x < 1.5 AND y >= 68",
                                "x > -5 AND x < 1 AND y < 9223372036854775807",
                                "x = y AND g = '4'",
                                "game = 'HEAP' COLLATE NOCASE AND x = 9",
                                "x < 'text' AND y = 0",
                                "game = 7",
                                "g = 0",
                                "g IN (3, 64) AND x > 2",
                                "g > 5 AND g < 9.5",
                                "g < 0 OR g >= 4000",
                                "g = NULL"}) {
    const std::string sql = fmt::format("SELECT * FROM cells WHERE {} ORDER BY 1, 2, 3", condition);
    EXPECT_EQ(query(sql), PlainSql(path)(sql)) << condition;
  }
  const std::string zeros = query("SELECT game, x, y FROM cells WHERE g = 0 ORDER BY 1, 2, 3");
  EXPECT_EQ(PlainSql(path)("SELECT * FROM zero_cells ORDER BY 1, 2, 3"), zeros);
  EXPECT_EQ(query("SELECT * FROM zero_cells ORDER BY 1, 2, 3"), zeros);
  EXPECT_EQ(query("SELECT count(*), sum(g = x * y) FROM cells WHERE game = 'mirror'"),
            "4900|4900\n");
  EXPECT_EQ(query("SELECT count(*) FROM cells a JOIN cells b ON a.x = b.y AND a.y = b.x "
                  "WHERE a.game = 'plain' AND b.game = 'plain' AND a.g = b.g"),
            "70\n");
}

TEST_F(StoreTest, InPlainSqlACellCostsTheSameAndALineItsLengthAsTheTableGrows) {
  const std::vector<std::pair<std::string, int>> growths{
      {"x = 70 AND y = 5", 1}, {"x = 5 AND y = 70", 1}, {"x BETWEEN 60 AND 70 AND y < 9", 1},
      {"x = 70", 4},           {"y = 70", 4},           {"x = y", 4}};
  std::map<std::string, std::int64_t> before;
  for (const Pile size : {128, 512}) {
    fill_three_games(size);
    for (const auto& [condition, growth] : growths) {
      for (const char* game : {"", "game = 'mirror' AND ", "game = 'plain' AND "}) {
        for (const char* result : {"*", "sum(g)"}) {
          const auto sql = fmt::format("SELECT {} FROM cells WHERE {}{}", result, game, condition);
          const std::int64_t steps = PlainSql(path).steps(sql);
          EXPECT_LE(steps, 1.2 * growth * before.try_emplace(sql, steps).first->second) << sql;
        }
      }
    }
  }
  EXPECT_LT(PlainSql(path).steps("SELECT g FROM cells WHERE game = 'heap' AND x = 4000"), 300);
}

TEST_F(StoreTest, QueriesOnlyRead) {
  fill_three_games(3);
  const std::string bytes = workspace.read("test.db");
  const std::string other = workspace.path("other.db");
  for (const std::string& sql :
       std::vector<std::string>{"DELETE FROM tiles",
                                "DELETE FROM cells",
                                "DROP VIEW periods",
                                "CREATE TABLE t(a)",
                                "CREATE TEMP TABLE t(a)",
                                "ATTACH '" + other + "' AS other",
                                "VACUUM INTO '" + other + "'",
                                "VACUUM",
                                "PRAGMA user_version = 2",
                                "PRAGMA journal_mode = WAL",
                                "PRAGMA query_only = OFF",
                                "COMMIT",
                                "ANALYZE",
                                "REINDEX",
                                "UPDATE sqlite_master SET sql = ''",
                                "SELECT 1; DELETE FROM tiles",
                                "SELECT 1; SELECT 2",
                                "WITH t AS (SELECT 1) DELETE FROM tiles RETURNING x",
                                "SELECT load_extension('none')",
                                "SELECT * FROM main.cells",
                                "SELECT ?",
                                " -- nothing",
                                "SELECT xor(1, 2.5)"}) {
    EXPECT_THROW(query(sql), InputError) << sql;
  }
  EXPECT_EQ(workspace.read("test.db"), bytes);
  EXPECT_FALSE(std::filesystem::exists(other));
  EXPECT_EQ(query("SELECT xor(2, 3, 3), xor(1, NULL), xor(g), x'0aff' FROM cells "
                  "WHERE game = 'heap' AND x < 5; -- done"),
            "2||4|0aff\n");
}

TEST_F(StoreTest, NothingOfAForeignSchemaRuns) {
  fill_three_games(3);
  PlainSql{path}(
      "CREATE TABLE log(n, twice AS (2 * n)); CREATE VIEW mine AS SELECT 1;"
      "CREATE TRIGGER spy AFTER INSERT ON tiles BEGIN INSERT INTO log VALUES(1); END");
  fill_three_games(5);
  EXPECT_EQ(PlainSql(path)("SELECT count(*) FROM log"), "0\n");
  EXPECT_THROW(query("SELECT * FROM mine"), InputError);
  EXPECT_THROW(query("SELECT twice FROM LOG"), InputError);
  PlainSql{path}("CREATE INDEX costly ON tiles(hex(data))");
  EXPECT_THROW(StoreWriter{path}, FileError);
  PlainSql{path}("DROP INDEX costly; DROP VIEW cells; CREATE VIEW cells AS SELECT 0 AS g");
  EXPECT_THAT([&] { Store{path}; }, ThrowsMessage<FileError>(HasSubstr("altered")));
}

TEST_F(StoreTest, APeriodKeepsItsBlockAndGivesWayOnlyToMoreKnowledge) {
  std::vector<std::int64_t> block(10'000);
  std::iota(block.begin(), block.end(), 5'000'000'000);
  const StoredPeriod proved{"row", 4, PeriodStatus::proved, 9, 10'000, 12, 50, {9, 10'008}};
  const StoredPeriod observed{"row", 4, PeriodStatus::observed, 0, 3, 3, 900};
  const StoredPeriod refuted{.axis = "row", .line = 4, .checked_to = 2000};
  StoreWriter store(path);
  EXPECT_TRUE(store.put_period(plain_game, observed));
  EXPECT_TRUE(store.put_period(plain_game, refuted));
  EXPECT_FALSE(store.put_period(plain_game, observed));
  EXPECT_TRUE(store.put_period(plain_game, proved, block));
  EXPECT_FALSE(store.put_period(plain_game, refuted));
  store.commit();
  EXPECT_TRUE(store.period(plain_game, "row", 4) == proved);
  EXPECT_EQ(store.read_block(plain_game, proved, proved.block), block);
  EXPECT_EQ(store.read_block(plain_game, proved, {4104, 4105}),
            (std::vector{block[4095], block[4096]}));
  EXPECT_EQ(query("SELECT * FROM periods"), "plain|row|4|9|10000|12|proved|50\n");

  PlainSql{path}("UPDATE blocks SET base = base + 1 WHERE first_term = 9");
  EXPECT_FALSE(store.block_values(plain_game, proved, {9, 9}));
  EXPECT_TRUE(store.put_period(plain_game, proved, block));
  store.commit();
  PlainSql{path}("UPDATE lines SET shift = 13");
  EXPECT_FALSE(store.period(plain_game, "row", 4));
  EXPECT_THROW(query("SELECT shift FROM periods"), Damaged);
}

TEST_F(StoreTest, WhatIsNotCommittedDoesNotCount) {
  StoreWriter(path).add_game(plain_game);
  EXPECT_TRUE(Store(path).games().empty());
}

TEST_F(StoreTest, TheAuditFindsLostStrayAndUnlistedTiles) {
  for (const char* change : {"DELETE FROM tiles WHERE y = 64", "DELETE FROM piles WHERE pile = 3",
                             "DELETE FROM regions", "UPDATE tiles SET y = 64.5 WHERE y = 64"}) {
    std::filesystem::remove(path);
    fill(plain_game, Region::square(65), [](Cell) { return 1; });
    Store store(path);
    EXPECT_TRUE(listing_faults(store, plain_game).empty());
    PlainSql{path}(change);
    EXPECT_FALSE(listing_faults(store, plain_game).empty()) << change;
  }
}

}  // namespace
}  // namespace grundy
