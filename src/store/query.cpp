#include "store/query.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <array>
#include <atomic>
#include <cmath>

#include "core/remedies.hpp"
#include "core/text.hpp"
#include "core/wording.hpp"
#include "store/audit.hpp"
#include "store/cells_table.hpp"
#include "store/database.hpp"
#include "store/format.hpp"
#include "store/recognition.hpp"

namespace grundy {
namespace {

constexpr const char* only_reads = "sql only reads the store; give one SELECT";

// Adds the arguments to a xor. False, with the result set, if one is no integer.
bool add_to_xor(sqlite3_context* call, int count, sqlite3_value** values, std::int64_t& sum) {
  for (int i = 0; i < count; ++i) {
    if (sqlite3_value_type(values[i]) == SQLITE_NULL) return false;
    if (sqlite3_value_numeric_type(values[i]) != SQLITE_INTEGER) {
      sqlite3_result_error(call, "xor takes integers", -1);
      return false;
    }
    sum ^= sqlite3_value_int64(values[i]);
  }
  return true;
}

// As with min and max, one argument makes it an aggregate.
void create_xor(sqlite3* connection) {
  constexpr int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
  const auto of_arguments = [](sqlite3_context* call, int count, sqlite3_value** values) {
    std::int64_t sum = 0;
    if (add_to_xor(call, count, values, sum)) sqlite3_result_int64(call, sum);
  };
  const auto step = [](sqlite3_context* call, int count, sqlite3_value** values) {
    void* const sum = sqlite3_aggregate_context(call, sizeof(std::int64_t));
    if (sum != nullptr) add_to_xor(call, count, values, *static_cast<std::int64_t*>(sum));
  };
  const auto finish = [](sqlite3_context* call) {
    const void* const sum = sqlite3_aggregate_context(call, 0);
    sqlite3_result_int64(call, sum != nullptr ? *static_cast<const std::int64_t*>(sum) : 0);
  };
  sqlite3_create_function(connection, "xor", -1, flags, nullptr, of_arguments, nullptr, nullptr);
  sqlite3_create_function(connection, "xor", 1, flags, nullptr, nullptr, step, finish);
}

// The views in the file are not trusted and never run, so the query gets the program's own copies.
void create_views(CellsContext& context) {
  constexpr std::string_view create_view = "CREATE VIEW";
  for (const auto& [name, sql] : store_schema()) {
    if (name == "cells" || !sql.starts_with(create_view)) continue;
    context.store.database().script("CREATE TEMP VIEW" + sql.substr(create_view.size()));
  }
  create_cells_table(context);
  context.store.database().script("CREATE TEMP VIEW cells3(game, x, y, z, g) AS " +
                                  cells3_query(true));
  context.store.database().script("CREATE TEMP VIEW zero_cells(game, x, y) AS " +
                                  zero_cells_query(true));
}

// Decides, while a query is compiled, what it may do.
struct Permissions {
  std::set<std::string, std::less<>> foreign_tables;
  std::string refusal;
  bool reads_periods = false;

  int verdict_on(int action, std::string_view subject) {
    constexpr std::array<std::string_view, 4> harmless{"table_info", "table_xinfo", "user_version",
                                                       "application_id"};
    if (action == SQLITE_READ && foreign_tables.contains(subject)) {
      refusal = "sql reads only the store's own tables; the sqlite3 shell reads others";
      return SQLITE_DENY;
    }
    reads_periods = reads_periods || (action == SQLITE_READ && subject == "lines");
    const bool is_allowed =
        action == SQLITE_READ || action == SQLITE_SELECT || action == SQLITE_FUNCTION ||
        action == SQLITE_RECURSIVE ||
        (action == SQLITE_PRAGMA && std::ranges::find(harmless, subject) != harmless.end()) ||
        // SQLite asks this when it sets up a function that gives a table, such as json_each.
        (action == SQLITE_UPDATE && subject == "sqlite_master");
    if (!is_allowed) refusal = only_reads;
    return is_allowed ? SQLITE_OK : SQLITE_DENY;
  }
};

int authorise(void* permissions, int action, const char* subject, const char* /*detail*/,
              const char* /*schema*/, const char* /*view*/) {
  return static_cast<Permissions*>(permissions)
      ->verdict_on(action, subject != nullptr ? subject : "");
}

// A condition `game = 'NAME'` on a game that is not stored finds no row, which looks like an
// answer.
void note_absent_games(const std::string& sql, Store& store) {
  std::vector<std::string> names;
  const std::string lower = lower_case(sql);
  const bool takes_slices = lower.find("cells3") != std::string::npos;
  for (const StoredGame& game : store.games()) {
    names.push_back(game.name);
    if (takes_slices) names.push_back(game.name.substr(0, game.name.find(" at z=")));
  }
  for (std::size_t at = 0; (at = lower.find("game", at)) != std::string::npos;) {
    std::size_t start = lower.find_first_not_of(" \t\n=", at += 4);
    if (start != std::string::npos && lower.compare(start, 2, "in") == 0)
      start = lower.find_first_not_of(" (", start + 2);
    while (start != std::string::npos && (sql[start] == '\'' || sql[start] == '"') && start > at) {
      const std::size_t end = std::min(sql.size(), sql.find(sql[start], start + 1));
      const std::string name = sql.substr(start + 1, end - start - 1);
      const bool is_sliced = std::ranges::any_of(
          names, [&](const std::string& other) { return other.starts_with(name + " at z="); });
      if (std::ranges::count(names, name) == 0 && lower.find("collate") == std::string::npos) {
        store.note_once(fmt::format("{} holds no game '{}'{}", store.path(), shortened(name, 60),
                                    is_sliced
                                        ? "; a game of three piles is in cells3(game, x, y, z, g)"
                                        : suggestion(name, names)));
      }
      start = lower.find_first_not_of(" ,", end + 1);
    }
  }
}

SqlValue value_in(sqlite3_stmt* row, int column) {
  const int type = sqlite3_column_type(row, column);
  if (type == SQLITE_NULL) return {};
  if (type == SQLITE_INTEGER) return std::int64_t{sqlite3_column_int64(row, column)};
  if (type == SQLITE_FLOAT) return sqlite3_column_double(row, column);
  const auto* begin = static_cast<const unsigned char*>(sqlite3_column_blob(row, column));
  const auto* end = begin + sqlite3_column_bytes(row, column);
  if (type == SQLITE_TEXT) return std::string(begin, end);
  return fmt::format("{:02x}", fmt::join(begin, end, ""));
}

}  // namespace

struct Query::State {
  State(const std::string& path, const Run& run)
      : store(path, run), budget(std::llround(std::min(run.memory_budget(), 1e15))) {
    budgets_of_all += budget;
  }
  ~State() {
    sqlite3_set_authorizer(database.handle(), nullptr, nullptr);
    sqlite3_progress_handler(database.handle(), 0, nullptr, nullptr);
    budgets_of_all -= budget;
  }

  // SQLite's own limit would bind the whole process, and so the client's other databases too. Its
  // count of memory is the whole process's as well, so queries that run at once pool their budgets.
  void watch_memory() {
    constexpr int steps_between_checks = 100;
    sqlite3* const handle = database.handle();
    const std::int64_t longest =
        std::min<std::int64_t>(budget / 2, sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, -1));
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH,
                  static_cast<int>(std::max<std::int64_t>(longest, 1 << 20)));
    const auto must_stop = [](void* context) {
      State& state = *static_cast<State*>(context);
      state.is_past_budget = sqlite3_memory_used() - state.used_before > budgets_of_all;
      const bool is_stopped = ++state.checks % 100 == 0 && state.database.run().is_asked_to_stop();
      return static_cast<int>(state.is_past_budget || is_stopped);
    };
    sqlite3_progress_handler(handle, steps_between_checks, must_stop, this);
  }

  // Compiles the first statement and takes it off the text. Null if only comments are left.
  StatementHandle compile(const char*& text) {
    sqlite3_stmt* compiled = nullptr;
    int code = SQLITE_OK;
    while (code == SQLITE_OK && compiled == nullptr && *text != '\0') {
      code = sqlite3_prepare_v2(database.handle(), text, -1, &compiled, &text);
    }
    if (code != SQLITE_OK) fail(code);
    return StatementHandle(compiled);
  }

  // Why the query does not compile; empty if it does.
  std::string complaint_about(const std::string& sql) const {
    sqlite3_stmt* compiled = nullptr;
    const int code = sqlite3_prepare_v2(database.handle(), sql.c_str(), -1, &compiled, nullptr);
    const StatementHandle finalised(compiled);
    return code == SQLITE_OK ? "" : sqlite3_errmsg(database.handle());
  }

  // The query with `:a` wherever SQLite takes the parameter a for a missing column. So no string,
  // alias or real column changes. SQLite's complaint spells the name as the query does, so changing
  // the case of a letter shows whether the complaint is about that place.
  std::string with_parameters_marked(std::string sql, const SqlParameters& parameters) const {
    constexpr std::string_view missing = "no such column: ";
    const std::string complaint = complaint_about(sql);
    const std::string name = complaint.starts_with(missing) ? complaint.substr(missing.size()) : "";
    if (!parameters.contains(lower_case(name))) return sql;
    for (std::size_t at = 0; (at = sql.find(name, at)) != std::string::npos; ++at) {
      std::string other_case = sql;
      other_case[at] ^= 'a' ^ 'A';
      if (complaint_about(other_case) != complaint)
        return with_parameters_marked(sql.insert(at, ":"), parameters);
    }
    return sql;
  }

  void bind(const SqlParameters& parameters) {
    for (int place = sqlite3_bind_parameter_count(statement.get()); place > 0; --place) {
      const char* const name = sqlite3_bind_parameter_name(statement.get(), place);
      const auto found = parameters.find(name != nullptr ? lower_case(name + 1) : "");
      if (found == parameters.end())
        throw InputError(
            "the query has a parameter, such as ? or $n; write its value in its place");
      sqlite3_bind_int64(statement.get(), place, found->second);
      used_parameters.insert(found->first);
    }
  }

  // SQLite takes "value" in double quotes as a string if no column has that name, which hides a
  // mistake. This compiles the query with that leniency off, and gives the complaint, if any.
  std::string name_taken_as_text(const std::string& sql) const {
    sqlite3_db_config(database.handle(), SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    const std::string complaint = complaint_about(sql);
    sqlite3_db_config(database.handle(), SQLITE_DBCONFIG_DQS_DML, 1, nullptr);
    return printable(complaint.substr(0, complaint.find(" - should this")));
  }

  [[noreturn]] void fail(int code) const {
    if (cells.failure) std::rethrow_exception(cells.failure);
    if (!permissions.refusal.empty()) throw InputError(permissions.refusal);
    if (is_past_budget || code == SQLITE_TOOBIG)
      throw LimitError("the query needs more memory, or a longer text, than the budget allows",
                       raising("max_memory"));
    if (code == SQLITE_FULL) throw FileError("the query filled the disk of the temporary folder");
    if (code != SQLITE_ERROR && code != SQLITE_MISMATCH) {
      database.fail(code);
    }
    const std::string_view message = sqlite3_errmsg(database.handle());
    if (message.find("modif") != std::string_view::npos) throw InputError(only_reads);
    const bool lacks_name = message.starts_with("no such") || message.starts_with("access to");
    throw InputError(fmt::format(
        "the query fails: {}{}", message,
        lacks_name ? "; the store has cells(game, x, y, g), periods and tables, and text such as "
                     "'wythoff' goes in single quotes"
                   : ""));
  }

  Store store;
  Database& database = store.database();
  CellsContext cells{store};
  Permissions permissions;
  std::optional<Snapshot> snapshot;
  StatementHandle statement;
  std::set<std::string> used_parameters;
  static inline std::atomic<std::int64_t> budgets_of_all = 0;
  std::int64_t budget;
  std::int64_t used_before = sqlite3_memory_used();
  std::int64_t checks = 0;
  bool is_past_budget = false;
};

Query::Query(const std::string& store_path, const std::string& typed, const Run& run,
             const SqlParameters& parameters,
             const std::function<bool(const StoredGame&)>& is_outdated)
    : state_(std::make_unique<State>(store_path, run)) {
  state_->cells.before_reading = [=](const StoredGame& game) {
    if (!is_outdated || !is_outdated(game)) return;
    throw InputError(
        fmt::format("{} holds {} with other rules than that name has now; have "
                    "'tables' remove it, and compute it again",
                    store_path, game.name));
  };
  Database& database = state_->database;
  create_xor(database.handle());
  database.script("PRAGMA query_only = OFF");
  create_views(state_->cells);
  database.script("PRAGMA query_only = ON");
  state_->snapshot.emplace(database);
  for (Statement table = database.query("SELECT name FROM sqlite_master"); table.step();) {
    if (!is_format_object(table.bytes(0)) && table.bytes(0) != "cells3" &&
        table.bytes(0) != "zero_cells")
      state_->permissions.foreign_tables.insert(table.bytes(0));
  }
  // A damaged index would drop rows in silence. That of the tiles is checked as they are read.
  for (const char* table : {"games", "lines"}) {
    if (!table_faults(state_->store, table).empty()) database.fail(SQLITE_CORRUPT);
  }
  sqlite3_limit(database.handle(), SQLITE_LIMIT_ATTACHED, 0);
  state_->watch_memory();
  sqlite3_set_authorizer(database.handle(), authorise, &state_->permissions);

  const std::string sql = state_->with_parameters_marked(typed, parameters);
  const std::string unknown_name = state_->name_taken_as_text(sql);
  const char* text = sql.c_str();
  state_->statement = state_->compile(text);
  sqlite3_stmt* const statement = state_->statement.get();
  if (statement == nullptr) throw InputError("the query is empty; give one SELECT");
  if (sqlite3_stmt_readonly(statement) == 0 || sqlite3_column_count(statement) == 0) {
    throw InputError(only_reads);
  }
  if (state_->compile(text)) throw InputError("sql runs one statement; this text has several");
  state_->bind(parameters);
  if (!unknown_name.empty())
    run.note(unknown_name +
             ", so it is taken as text; the store has cells(game, x, y, g), periods and tables");
  note_absent_games(sql, state_->store);
  if (!state_->permissions.reads_periods) return;
  for (const StoredGame& game : state_->store.games()) {
    if (!state_->store.periods(game, [](const Damaged& damage) { throw damage; }).empty())
      state_->cells.before_reading(game);
  }
}

Query::~Query() = default;

std::vector<std::string> Query::columns() const {
  std::vector<std::string> names(sqlite3_column_count(state_->statement.get()));
  for (int i = 0; std::string & name : names)
    name = sqlite3_column_name(state_->statement.get(), i++);
  return names;
}

std::set<std::string> Query::parameters_used() const { return state_->used_parameters; }

bool Query::next(std::vector<SqlValue>& row) {
  sqlite3_stmt* const statement = state_->statement.get();
  const int code = sqlite3_step(statement);
  if (code == SQLITE_DONE) return false;
  if (code != SQLITE_ROW) state_->fail(code);
  row.resize(sqlite3_column_count(statement));
  for (int i = 0; SqlValue & value : row) value = value_in(statement, i++);
  return true;
}

}  // namespace grundy
