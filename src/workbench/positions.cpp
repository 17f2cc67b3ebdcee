// The positions of a value.
#include "analysis/positions/positions.hpp"

#include <fmt/format.h>

#include <map>

#include "analysis/positions/condition.hpp"
#include "analysis/positions/fit.hpp"
#include "analysis/positions/mirror_images.hpp"
#include "core/integer.hpp"
#include "core/wording.hpp"
#include "export/listings.hpp"
#include "export/results.hpp"
#include "workbench/positions.hpp"
#include "workbench/state.hpp"

namespace grundy {
namespace {

[[noreturn]] void refuse_to_count(const Game& game) {
  const std::string cause =
      game.piles() > 2
          ? "the positions of a game with " + piles_in_words(game.piles())
          : fmt::format("a row of {} may hold a value any number of times, so its positions",
                        game.name());
  throw InputError(cause + " cannot be counted off; give a region instead",
                   adding("size", game.piles() > 2 ? "20" : "100"));
}

Integer count_of(const PositionsRequest& request) {
  return request.nth ? Integer(*request.nth + 1) : Integer(*request.count);
}

// Puts each cell into the position, and then calls `give`.
CellSink cell_sink(ListedPosition& next, std::function<void()> give) {
  return [&next, give = std::move(give)](Cell cell, Status status) {
    next.piles.back() = cell.y;
    next.piles.front() = cell.x;
    next.status = status;
    give();
  };
}

void list_in_box(const PositionsRequest& request, Value value, bool with_images,
                 const PositionSink& sink, Oracles& oracles) {
  const Game& game = request.game;
  ListedPosition listed;
  const Box box = checked_box(*request.region, game.piles());
  Pile count = 0;
  std::map<Piles, Pile> numbers;
  const auto take = [&](const Piles& piles) {
    const Piles first = first_image(game, box, piles);
    if (first != piles && !with_images) return;
    listed.n = first == piles ? count++ : numbers.at(first);
    if (with_images && game.symmetric()) numbers.emplace(first, listed.n.get_si());
    listed.piles.assign(piles.begin(), piles.end());
    sink(listed);
  };
  positions_in(game, value, box, take, oracles);
}

void list_in_rows(const PositionsRequest& request, Value value, const PositionSink& sink,
                  Oracles& oracles) {
  if (request.game.piles() != 2) throw InputError("only a game of two piles has rows");
  const auto& [rows, columns] = *request.rows;
  for (const LargeRange& side : {rows, columns.value_or(rows)}) {
    if (side.first < 0 || side.last < side.first)
      throw InputError("a range of piles is negative or empty");
  }
  ListedPosition listed;
  const auto take = [&](const LargePiles& piles, Status status) {
    listed.piles = piles;
    listed.status = status;
    sink(listed);
    ++listed.n;
  };
  positions_in(request.game, value, *request.rows, take, oracles);
}

// False if no method can count them off.
bool list_by_count(const PositionsRequest& request, Value value, ListedPosition& next,
                   const std::function<void()>& give, Oracles& oracles) {
  const Game& game = request.game;
  if (request.nth && game.piles() <= 2) {
    if (std::optional<NthPosition> found = nth_position(game, value, *request.nth, oracles)) {
      next = {*request.nth, std::move(found->piles), found->status};
      give();
      if (found->status == Status::conjecture)
        oracles.run().note(
            "this position rests on Nivasch's convergence conjecture; a longer run-in confirmed "
            "it");
      return true;
    }
  } else if (game.piles() <= 2) {
    if (first_positions(game, value, *request.count, cell_sink(next, give), oracles)) return true;
  }
  const auto take = [&](const Piles& piles) {
    next.piles.assign(piles.begin(), piles.end());
    give();
  };
  return count_off(game, value, count_of(request), take, oracles);
}

// Where a search ends short of the count, an automaton may go on, or show that there are no more.
void list_first(const PositionsRequest& request, Value value, const PositionSink& sink,
                Oracles& oracles) {
  const Game& game = request.game;
  ListedPosition next{.piles = LargePiles(game.piles())};
  const auto give = [&] {
    if (!request.nth || next.n == *request.nth) sink(next);
    ++next.n;
  };
  const auto goes_on = [&] {
    const auto few = oracles.of(game).few_first_positions(value, count_of(request));
    for (next.status = Status::theorem; few && next.n < few->size(); give())
      next.piles = (*few)[next.n.get_ui()];
    return few.has_value();
  };
  bool is_by_automaton = false;
  try {
    is_by_automaton = !list_by_count(request, value, next, give, oracles);
  } catch (const LimitError&) {
    if (!goes_on()) throw;
    is_by_automaton = true;
  }
  if (is_by_automaton && next.n == 0 && !goes_on()) refuse_to_count(game);
  if (next.n >= count_of(request) || request.where) return;
  const std::string fewer = fmt::format("by its proved {}, {} has just {} of the value {}",
                                        is_by_automaton ? "automaton" : "period", game.name(),
                                        counted(next.n.get_si(), "position"), value);
  if (request.nth)
    throw InputError(fmt::format("there is no position {}: {}", abbreviated(*request.nth), fewer));
  oracles.run().note(fewer);
}

// As the oracle gives them: of a symmetric two-pile game only those with x ≤ y, but for whole rows.
void list_plainly(const PositionsRequest& request, bool with_images, const PositionSink& sink,
                  Oracles& oracles) {
  const Game& game = request.game;
  const Value value = listable_value(request.value);
  require_moves(game);
  if (std::ranges::count(std::array{!request.count, !request.nth, !request.region, !request.rows},
                         false) != 1) {
    throw InputError("give one of a count, the number of one position, and a region");
  }
  if (request.count.value_or(0) < 0 || request.nth.value_or(0) < 0)
    throw InputError("positions are counted from 0");
  if (request.rows) return list_in_rows(request, value, sink, oracles);
  if (!request.region) return list_first(request, value, sink, oracles);
  if (game.piles() > 2) return list_in_box(request, value, with_images, sink, oracles);
  ListedPosition next{.piles = LargePiles(game.piles())};
  const auto give = [&] {
    sink(next);
    ++next.n;
  };
  positions_in(game, value, region_of(checked_box(*request.region, game.piles())),
               cell_sink(next, give), oracles);
}

std::optional<LargeRows> sides_of(const PositionsRequest& request) {
  if (!request.region) return request.rows;
  const auto [rows, columns] = region_of(checked_box(*request.region, 2));
  return LargeRows{{rows.first, rows.last}, {{columns.first, columns.last}}};
}

// Adds the positions with x > y whose mirror images lie outside the region. They are found in the
// region's own mirror image, or in its whole rows if those are far fewer.
void add_lone_images(const PositionsRequest& request, const LargeRows& sides, MirrorImages& list,
                     Oracles& oracles) {
  constexpr int many_rows = 10'000'000;
  const auto& [rows, columns] = sides;
  const LargeRange image_rows{columns->first, std::min(columns->last, rows.last)};
  if (image_rows.last < image_rows.first) return;
  PositionsRequest image{.game = request.game, .value = request.value};
  if (image_rows.last - image_rows.first > rows.last - rows.first + many_rows) {
    image.rows = {rows};
  } else if (request.region) {
    image.region = mirrored(region_of(*request.region));
  } else {
    image.rows = {image_rows, rows};
  }
  const auto add = [&](ListedPosition found) {
    std::ranges::sort(found.piles);
    if (!contains(sides, found.piles) && contains(sides, {found.piles[1], found.piles[0]}))
      list.add_image_of(found);
  };
  list_plainly(image, false, add, oracles);
}

// The whole list. Of a symmetric game, it has one of the mirror images that the request covers.
// `with_images` adds the others, each under the number of that one.
void list_all(const PositionsRequest& request, bool with_images, const PositionSink& sink,
              Oracles& oracles) {
  if ((request.game.piles() != 2 && !request.count) || !request.game.symmetric() || request.nth ||
      (request.rows && !request.rows->columns))
    return list_plainly(request, with_images, sink, oracles);
  const std::optional<LargeRows> sides = sides_of(request);
  const bool reaches_past_its_image = sides && (sides->rows.last > sides->columns->last ||
                                                sides->columns->first < sides->rows.first);
  if (!with_images && !reaches_past_its_image) return list_plainly(request, false, sink, oracles);
  MirrorImages list(sink, oracles.run());
  if (reaches_past_its_image) add_lone_images(request, *sides, list, oracles);
  Pile listed = 0;
  const auto pass_on = [&](const ListedPosition& found) {
    const Integer number = list.pass_on(found);
    ++listed;
    if (with_images && (!sides || contains(*sides, {found.piles[1], found.piles[0]})))
      list.add_image_of(found, number);
  };
  list_plainly(request, false, pass_on, oracles);
  if (sides || listed < request.count) list.finish();
}

// The P-position of each index that the request lists; no piles if there are too few.
std::function<LargePiles(const Integer&)> p_positions(PositionsRequest request, Oracles& oracles) {
  if (request.game->theorems.nth_p_position) return request.game->theorems.nth_p_position;
  std::vector<LargePiles> all;
  request.value = 0;
  if (request.where)
    throw InputError("offsets in this game need the whole list", omitting("where"));
  list_all(
      request, false, [&](const ListedPosition& found) { all.push_back(found.piles); }, oracles);
  return [all, first = request.nth.value_or(0)](const Integer& n) {
    const Integer place = n - first;
    return place < all.size() ? all[place.get_ui()] : LargePiles();
  };
}

}  // namespace

// Of mirror images, the first that meets the condition is listed. For a count, it goes through ever
// longer lists until enough positions meet the condition.
void list_positions(PositionsRequest request, const PositionSink& sink, const Catalogue& catalogue,
                    Oracles& oracles) {
  if (!request.where) return list_all(request, false, sink, oracles);
  if (request.nth)
    throw InputError("a position keeps its number in the whole list", omitting("where"));
  PositionCondition meets(*request.where, request.game, catalogue, oracles);
  const Pile wanted = request.count.value_or(max_pile);
  std::vector<bool> is_given;  // by number
  Pile seen = 0, given = 0;
  struct Enough {};
  const auto take = [&](const ListedPosition& found) {
    const Pile n = found.n.get_si();
    is_given.resize(seen = std::max(seen, n + 1));
    if (is_given[n] || !meets(found.piles)) return;
    is_given[n] = true;
    sink(found);
    if (++given == wanted) throw Enough();
  };
  constexpr double work_a_position = 2000;
  for (;; request.count = 4 * std::min(seen, max_pile / 4)) {
    try {
      list_all(request, true, take, oracles);
    } catch (const Enough&) {
      return;
    }
    if (wanted == 0 || !request.count || seen < *request.count) return;
    if (work_a_position * real(seen) <= oracles.run().work_budget() / 4) continue;
    throw LimitError(fmt::format("{} of the first {} positions meet the condition", given, seen),
                     more_reach());
  }
}

void Workbench::positions(const PositionsRequest& request, const PositionSink& sink) {
  state_->call(
      [&](Oracles& oracles) { list_positions(request, sink, state_->catalogue, oracles); });
}

void Workbench::positions(const PositionsRequest& request, const Output& output) {
  state_->call([&](Oracles& oracles) {
    Destination to = state_->open(output, record_formats({Format::bfile}));
    PositionListing listing(to, request, state_->catalogue.own_pile_names(request.game));
    const auto p_position = listing.shows_offsets() ? p_positions(request, oracles) : nullptr;
    bool is_begun = false;
    const auto add = [&](const ListedPosition& found) {
      LargePiles p = p_position ? p_position(found.n) : LargePiles{};
      if (request.count && request.game.symmetric() && !std::ranges::is_sorted(found.piles))
        std::ranges::reverse(p);
      listing.add(found, p);
      is_begun = true;
    };
    try {
      list_positions(request, add, state_->catalogue, oracles);
    } catch (const LimitError&) {
      if (is_begun && to.format() != Format::latex) {  // what was found is still right
        listing.finish();
        to.file().flush();
      }
      throw;
    }
    listing.finish();
    to.commit();
  });
}

FittedLine Workbench::fit(const PositionsRequest& request, const Output& output) {
  return state_->call([&](Oracles& oracles) {
    if (request.nth || !request.with.empty() || request.game.piles() != 2) {
      throw InputError(
          "a fit takes a two-pile game with a count or a region, and no further columns");
    }
    std::vector<Destination> places = state_->open_all(output);
    BeamFit fit;
    list_positions(
        request, [&](const ListedPosition& found) { fit.add(found.piles[0], found.piles[1]); },
        state_->catalogue, oracles);
    std::optional<FittedLine> line = fit.whole();
    if (!line) throw InputError("a line needs two positions that differ in x; ask for more");
    line->beams = fit.beams();
    if (line->beams.size() == 1) line->beams.clear();
    for (Destination& to : places) write_fit(to, *line);
    return *line;
  });
}

}  // namespace grundy
