#include "analysis/tables/sequences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/integer.hpp"
#include "core/wording.hpp"
#include "games/ruleset.hpp"
#include "oracle/reading.hpp"

namespace grundy {
namespace {

constexpr Pile terms_between_reports = Pile{1} << 16;

// Term n is the cell origin + n · step, where each part of the step is 0 or 1.
class Line {
 public:
  Line(Axis axis, Pile line)
      : origin_(axis == Axis::row ? Cell{line, 0} : Cell{0, line}),
        step_{axis == Axis::row ? 0 : 1, axis == Axis::row || axis == Axis::diagonal ? 1 : 0} {}

  Cell cell(Pile n) const { return {origin_.x + n * step_.x, origin_.y + n * step_.y}; }
  // Whether its terms fill their bounds, as those of a row or a column do.
  bool fills_bounds() const { return step_.x != step_.y; }

  Region bounds(Range terms) const {
    const Cell first = cell(terms.first);
    const Cell last = cell(terms.last);
    return {{first.x, last.x}, {first.y, last.y}};
  }

  // The tile lies within bounds(terms).
  template <class From, class To>
  void collect(const TileOf<From>& tile, Range terms, std::vector<To>& values) const {
    const auto& [rows, columns] = tile.region;
    Range within = terms;
    if (step_.x != 0) within = intersection(within, rows);
    if (step_.y != 0) {
      within = intersection(within, {columns.first - origin_.y, columns.last - origin_.y});
    }
    for (Pile n = within.first; n <= within.last; ++n) {
      values[n - terms.first] = static_cast<To>(tile.at(cell(n).x, cell(n).y));
    }
  }

 private:
  Cell origin_;
  Cell step_;
};

// Counting piles and terms from the least pile, term s(s+1)/2 + k is the cell (s − k, k).
class Antidiagonals {
 public:
  explicit Antidiagonals(Pile least_pile) : least_(least_pile) {}

  Cell cell(Pile n) const {
    const Pile s = antidiagonal_of(n);
    const Pile k = n - least_ - triangular(s);
    return {least_ + s - k, least_ + k};
  }
  static bool fills_bounds() { return false; }

  Region bounds(Range terms) const {
    const Range piles{least_, least_ + antidiagonal_of(terms.last)};
    return {piles, piles};
  }

  template <class From, class To>
  void collect(const TileOf<From>& tile, Range terms, std::vector<To>& values) const {
    const auto& [rows, columns] = tile.region;
    if (term_of(rows.first, columns.first) > terms.last) return;
    if (term_of(rows.last, columns.last) < terms.first) return;
    for_each_position(tile, [&](Pile x, Pile y, From value) {
      if (const Pile n = term_of(x, y); terms.contains(n))
        values[n - terms.first] = static_cast<To>(value);
    });
  }

 private:
  static Pile triangular(Pile s) { return s % 2 == 0 ? s / 2 * (s + 1) : (s + 1) / 2 * s; }

  Pile term_of(Pile x, Pile y) const { return triangular(x + y - 2 * least_) + y; }

  Pile antidiagonal_of(Pile n) const {
    const Integer root = sqrt(8 * Integer(n - least_) + 1);
    return (root.get_si() - 1) / 2;
  }

  Pile least_;
};

template <class Path>
Area area_of(const Path& path, Range terms) {
  if (path.fills_bounds()) return {path.bounds(terms)};
  return {path.bounds(terms), terms.size(), [=](Pile i) { return path.cell(terms.first + i); }};
}

template <class Path>
Status follow(const Game& game, const Path& path, Range terms, const TermSink& sink,
              Oracles& oracles) {
  const Area area = area_of(path, terms);
  if (std::max(area.region.rows.last, area.region.columns.last) > max_pile) {
    throw LimitError(
        fmt::format("the piles of a sequence go up to {}; 'value' takes larger ones", max_pile));
  }
  Reading reading = oracles.of(game).read(area);
  const Pile length = reading.ready_panels(area);
  Progress progress(oracles.run(), "writing the sequence", area.cells());
  Pile blanks = 0;
  for (Pile n = terms.first; n <= terms.last;) {
    const Range piece{n, std::min(n + length - 1, terms.last)};
    const auto hand_over = [&](auto values) {
      {
        const Oracles::Silence silence(oracles, piece != terms);
        reading.for_each_tile(area_of(path, piece), [&](const auto& tile, int /*worker*/) {
          path.collect(tile, piece, values);
        });
      }
      for (const auto value : values) {
        widened(value) != game->blank() ? sink(n, value) : void(++blanks);
        if (++n % terms_between_reports == 0) progress.advance(terms_between_reports);
      }
    };
    reading.is_by_mex() ? hand_over(std::vector(piece.size(), no_position))
                        : hand_over(std::vector<std::int64_t>(piece.size()));
  }
  if (blanks > 0)
    oracles.run().note(fmt::format("left out {}, where the piles are no position of {}",
                                   counted(blanks, "term"),
                                   game->is_formula() ? "its games" : game.name()));
  return reading.status;
}

// The first index from `first` on whose cell is a position.
Pile first_in_domain(const SequenceRequest& request, Pile first) {
  constexpr Pile most_tried = 1 << 20;
  const Ruleset& game = *request.game;
  if (!game.general || !game.general->domain) return first;
  for (Pile n = first; n < first + most_tried; ++n) {
    if (game.contains(cell_of_term(request, n))) return n;
  }
  if (request.from) return first;
  throw InputError(fmt::format("none of the first {} cells of this line is a position of {}",
                               most_tried, game.name),
                   adding("from"));
}

}  // namespace

Cell cell_of_term(const SequenceRequest& request, Pile n) {
  return request.axis ? Line(*request.axis, request.line).cell(n)
                      : Antidiagonals(request.game->least_pile).cell(n);
}

Range terms_of(const SequenceRequest& request) {
  const auto& [game, axis, line, count, from, wrap] = request;
  if ((axis == Axis::heap) != (game.piles() == 1) || (axis == Axis::heap && line != 0)) {
    throw InputError(game.name() + (game.piles() == 1
                                        ? " has one pile, so its only line is the heap"
                                        : " has two piles, and so no line of heaps"));
  }
  const Pile least = game->least_pile;
  if ((axis == Axis::row || axis == Axis::column) && line < least) {
    throw InputError(fmt::format("{} has no position with a pile of {}; its piles start at {}",
                                 game.name(), line, least));
  }
  if (count < 1) throw InputError("a sequence has at least one term", adding("count"));
  const bool is_too_far = line < -max_pile || std::max({line, count, from.value_or(0)}) > max_pile;
  const Pile first =
      is_too_far ? least
                 : first_in_domain(request,
                                   axis == Axis::diagonal ? std::max(least, least - line) : least);
  if (from && *from < first) {
    throw InputError(fmt::format("this sequence of {} starts at n = {}", game.name(), first));
  }
  if (is_too_far || from.value_or(first) - 1 > max_pile - count) {
    throw LimitError(fmt::format("the indices of a sequence go up to {}", max_pile));
  }
  return {from.value_or(first), from.value_or(first) + count - 1};
}

Status for_each_term(const SequenceRequest& request, const TermSink& sink, Oracles& oracles) {
  const Game& game = request.game;
  const Range terms = terms_of(request);
  if (!request.axis) return follow(game, Antidiagonals(game->least_pile), terms, sink, oracles);
  return follow(game, Line(*request.axis, request.line), terms, sink, oracles);
}

}  // namespace grundy
