// The file format of the store. It is kept for good; docs/store-format.md describes it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace grundy {

/// The format that this version writes, and the newest that it reads: SQLite's user_version.
constexpr int store_format = 1;

/// SQLite's application_id of a store: "Grdy".
constexpr std::uint32_t store_application_id = 0x47726479;

/// A table, index or view of the format.
struct SchemaObject {
  std::string name;
  std::string sql;
};

/// A file of this format holds exactly these texts, so not even their spacing may change.
const std::vector<SchemaObject>& store_schema();

/// The query of the view cells3(game, x, y, z, g), which joins the slices of games with three
/// piles. The view is no part of the format: a store gains it with its first such slice. It reads
/// the tiles in plain SQL, or else goes through `cells`.
std::string cells3_query(bool over_cells);

/// The query of the view zero_cells(game, x, y): the rows of `cells` with g = 0. It is no part of
/// the format either, and a store gains it with its next region.
std::string zero_cells_query(bool over_cells);

/// SQL that tells the query planner the shape of a typical store. Without it, one row of `cells`
/// may cost a scan of the whole table.
const char* planner_statistics();

/// This table is made only when it is first needed.
const SchemaObject& certificates_table();

}  // namespace grundy
