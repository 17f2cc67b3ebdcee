// The work on a store.
#include <fmt/format.h>

#include <deque>
#include <filesystem>
#include <set>

#include "analysis/tables/compute.hpp"
#include "analysis/tables/merge.hpp"
#include "analysis/verify/verify.hpp"
#include "core/wording.hpp"
#include "export/listings.hpp"
#include "export/results.hpp"
#include "games/slice.hpp"
#include "oracle/automata/shelves.hpp"
#include "oracle/misere/stored_quotients.hpp"
#include "store/query.hpp"
#include "store/writer.hpp"
#include "workbench/state.hpp"

namespace grundy {
namespace {

// The names under which the store holds a game or its slices. The typed name is tried first, since
// the game's rule file may be gone.
std::vector<std::string> stored_names(const std::string& typed, const Catalogue& catalogue,
                                      const Oracles& oracles) {
  std::vector<std::string> names;
  for (const StoredGame& game : Store(store_path(oracles), oracles.run()).games())
    names.push_back(game.name);
  const auto named = [&](const std::string& wanted) {
    std::vector<std::string> found = names;
    std::erase_if(found, [&](const std::string& name) {
      return name != wanted && slice_text(name).whole != wanted;
    });
    return found;
  };
  std::vector<std::string> found = named(typed);
  try {
    if (found.empty()) found = named(catalogue.game(typed).name());
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is refused below
  }
  if (!found.empty()) return found;
  const std::string near = suggestion(typed, names);
  throw InputError(fmt::format("{} holds nothing of '{}'{}", oracles.store_path(), typed,
                               near.empty() ? "; 'tables' lists what it holds" : near));
}

// Whether the game's name has come to stand for other rules, as after an edit of its rule file.
bool is_outdated(const StoredGame& stored, const Catalogue& catalogue) try {
  if (!catalogue.has_own_games()) return false;
  const std::string definition = slice_text(stored.definition).whole;
  const Game now = catalogue.game(slice_text(stored.name).whole);
  if (now->definition == definition || now->takes_any_piles) return false;
  const std::optional<Game> then = game_from_definition(now.name(), definition);
  return !then || (*then)->identity != now->identity;
} catch (const InputError&) {
  return false;  // the name is unknown here
}

// Slices that are alike but for their last pile become one entry: `queen3 at z=0..63`.
std::vector<StoredEntry> with_slices_joined(std::vector<StoredEntry> entries) {
  const auto key_of = [](const StoredEntry& entry) {
    const SliceText text = slice_text(entry.game);
    if (text.fixed.empty()) return std::pair(entry.game, Pile{-2});
    return std::pair(entry.game.substr(0, entry.game.rfind('=') + 1), text.fixed.back().second);
  };
  std::ranges::stable_sort(entries, {}, key_of);
  std::vector<StoredEntry> joined;
  std::string last_start;
  Range piles;
  for (StoredEntry& entry : entries) {
    const auto [start, pile] = key_of(entry);
    if (start == last_start && pile == piles.last + 1 && entry.tables == joined.back().tables) {
      piles.last = pile;
      joined.back().game = start + describe(piles);
      joined.back().periods += entry.periods;
      joined.back().bytes += entry.bytes;
    } else {
      last_start = start;
      piles = {pile, pile};
      joined.push_back(std::move(entry));
    }
  }
  return joined;
}

std::vector<Pile> values_with_automata(Store& store, const StoredGame& game) {
  std::set<Pile> values;
  for (const auto& [key, read] : stored_automata(store, game)) {
    if (key.part == AutomatonKey::Part::positions) values.insert(key.value);
  }
  return {values.begin(), values.end()};
}

std::string quotient_heaps(Store& store, const StoredGame& game) try {
  const std::optional<MisereQuotient> quotient = stored_quotient(store, game);
  return !quotient ? "" : quotient->period > 0 ? "all" : describe(Range{0, quotient->heaps()});
} catch (const Damaged&) {
  return "damaged";
}

Field field_of(SqlValue& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) return *number;
  if (const auto* decimal = std::get_if<double>(&value)) return *decimal;
  if (auto* text = std::get_if<std::string>(&value)) return std::move(*text);
  return {};
}

void write_report(Destination& to, const std::string& store, const Game& game, const Box& box,
                  const ComputeReport& report) {
  if (to.format() != Format::text) {
    return to.write_records({"game", "written", "repaired", "kept"},
                            {{game.name(), report.written, report.repaired, report.kept}});
  }
  to.write(fmt::format("{} holds {}: {} written{}, {} kept\n", store,
                       game.piles() <= 2 ? describe(stored_game(game), region_of(box))
                                         : describe(box) + " of " + game.name(),
                       counted(report.written, "tile"),
                       report.repaired > 0 ? fmt::format(" ({} repaired)", report.repaired) : "",
                       report.kept));
  to.commit();
}

}  // namespace

const std::string& store_path(const Oracles& oracles) {
  if (oracles.store_path().empty()) throw InputError("the workbench has no store", adding("store"));
  return oracles.store_path();
}

Query Workbench::State::query(const std::string& sql, const SqlParameters& values) {
  const auto outdated = [this,
                         known = std::map<std::string, bool>()](const StoredGame& game) mutable {
    const auto [answer, is_new] = known.try_emplace(game.name);
    if (is_new) answer->second = is_outdated(game, catalogue);
    return answer->second;
  };
  return {store_path(oracles_), sql, oracles_.run(), values, outdated};
}

ComputeReport Workbench::compute(const Game& game, const Box& region, const Output& output) {
  const auto job = [&](Oracles& oracles) {
    const Box box = checked_box(region, game.piles());
    const std::string& path = store_path(oracles);
    std::vector<Destination> places = state_->open_all(output);
    const ComputeReport report = grundy::compute(game, box, oracles);
    for (Destination& to : places) write_report(to, path, game, box, report);
    return report;
  };
  return state_->call(job, true);
}

std::vector<MergeReport> Workbench::merge(const std::vector<std::string>& paths,
                                          const Output& output) {
  const auto job = [&](Oracles& oracles) {
    store_path(oracles);
    std::vector<Destination> places = state_->open_all(output, record_formats(), paths);
    std::vector<MergeReport> reports = grundy::merge(paths, oracles);
    std::vector<std::vector<Field>> list;
    list.reserve(reports.size());
    for (const auto& [path, tiles, periods] : reports) list.push_back({path, tiles, periods});
    for (Destination& to : places)
      to.write_records({"store", "tiles_added", "periods_added"}, list);
    return reports;
  };
  return state_->call(job, true);
}

std::vector<StoredEntry> Workbench::tables(const Output& output) {
  return state_->call([&](Oracles& oracles) {
    std::vector<Destination> places = state_->open_all(output);
    std::optional<Store> store;
    if (std::error_code error; std::filesystem::exists(store_path(oracles), error)) {
      store.emplace(oracles.store_path(), oracles.run());
    } else {
      oracles.run().note("there is no store " + oracles.store_path() + "; 'compute' makes one");
    }
    std::vector<StoredEntry> entries;
    for (const StoredGame& game : store ? store->games() : std::vector<StoredGame>{}) {
      const StoreUsage usage = store->usage(game);
      entries.push_back({game.name,
                         game.piles,
                         {},
                         usage.periods,
                         usage.bytes,
                         quotient_heaps(*store, game),
                         values_with_automata(*store, game),
                         is_outdated(game, state_->catalogue)});
      for (const auto& [region, finished] : store->regions(game)) {
        // A finished region that has lost tiles must not pass for whole.
        entries.back().tables.push_back({region, !finished                     ? "unfinished"
                                                 : store->covers(game, region) ? "complete"
                                                                               : "damaged"});
      }
    }
    entries = with_slices_joined(std::move(entries));
    for (Destination& to : places) write_stored(to, entries);
    return entries;
  });
}

void Workbench::remove(const std::string& game) {
  const auto job = [&](Oracles& oracles) {
    oracles.forget();  // an open reader would keep the file from shrinking
    const std::vector<std::string> names = stored_names(game, state_->catalogue, oracles);
    StoreWriter writer(oracles.store_path(), oracles.run());
    for (const std::string& name : names) writer.remove(name);
    oracles.run().note(fmt::format(
        "removed {} from {}", names.size() == 1 ? names.front() : slice_text(names.front()).whole,
        oracles.store_path()));
  };
  state_->call(job, true);
}

std::vector<std::string> Workbench::sql(const std::string& query, const SqlSink& sink) {
  return state_->call([&](Oracles& /*oracles*/) {
    Query rows = state_->query(query, state_->parameters);
    for (std::vector<SqlValue> row; rows.next(row);) sink(row);
    return rows.columns();
  });
}

std::vector<std::string> Workbench::sql(const std::string& query, const Output& output) {
  return state_->call([&](Oracles& /*oracles*/) {
    Destination to = state_->open(output, record_formats({Format::bfile}));
    Query rows = state_->query(query, state_->parameters);
    std::vector<std::string> names = rows.columns();
    const auto records = to.records({names.begin(), names.end()});
    std::vector<Field> record(names.size());
    for (std::vector<SqlValue> row; rows.next(row);) {
      std::ranges::transform(row, record.begin(), field_of);
      records->write(record);
    }
    records->finish();
    to.commit();
    return names;
  });
}

std::vector<Finding> Workbench::verify(const VerifyRequest& request, const Output& output) {
  if (request.game) require_moves(*request.game);
  return state_->call([&](Oracles& oracles) {
    std::vector<Destination> places = state_->open_all(output);
    std::deque<FindingListing> listings;
    for (Destination& to : places) listings.emplace_back(to, request.seed);
    std::vector<Finding> findings;
    const auto add = [&](const Finding& finding) {
      findings.push_back(finding);
      for (FindingListing& listing : listings) listing.add(finding);
    };
    if (request.region) {
      if (!request.game) throw InputError("a region needs its game", adding("game"));
      verify_region(*request.game, checked_box(*request.region, request.game->piles()),
                    request.seed, oracles, add);
    } else {
      store_path(oracles);
      verify_store(request.game, request.seed, oracles, add);
    }
    for (FindingListing& listing : listings) listing.finish();
    return findings;
  });
}

}  // namespace grundy
