// A *line* is the positions in which one pile is y and the others are fixed. A move from y leads to
// column j of some line, and so takes k = y − j. The moves *settle*, with a span F and a modulus m,
// if for all y ≥ Y each has k > −F, and whether it exists depends only on
//
// - k and y mod m, if k < F. These moves are *near*, and the others *far*;
// - j and y mod m, if j < F;
// - otherwise j mod m and k mod m.
//
// Whether y is a position, and its value if it has no move, must also depend only on y mod m. The
// program finds F, m and Y from the rules, and never from a sample. It writes each formula as a
// linear part and a bounded part that repeats, and a comparison then either repeats or is decided
// from a known point on. For a subtraction set it does the same with the set's formula.
//
// Theorem. Let the moves of a line settle, and let none lead to a later column of that line. Let D
// be a multiple of m, and let t ≥ max(Y, 2F). Suppose that G(y + D) = G(y) + s for y ≥ t − F: in
// each other line that it leads to for ever, and in the line itself up to column t + 2D. Write V(y)
// for the set of values of the far options of y, and suppose that
//
//   V(y + D) = {0, …, s − 1} ∪ (V(y) + s) for t ≤ y < t + m.
//
// Then G(y + D) = G(y) + s for all y ≥ t − F.
//
// Proof. From y to y + m, the far options keep all that they had, and gain some of the columns y −
// F + 1 to y − F + m. From y + D to y + D + m they gain the same cells, moved D columns on, whose
// values are s larger. So by induction the equation for V holds for all y ≥ t. The near options of
// y + D are those of y, moved D columns on. So the options of y + D have the values of those of y
// plus s, and all below s, and the mex is s larger. If s = 0, both cells may have no move, and then
// they have one value. If s > 0, every cell from t + D on has a move. ∎
//
// The lines are proved in an order in which each leads only to earlier ones. If there is no such
// order, there is no proof. A pass leads to a line of its own.
#include "oracle/periods/settled_lines.hpp"

#include <numeric>

#include "engine/heaps/three_heaps.hpp"
#include "engine/sweep.hpp"
#include "games/heap_moves.hpp"
#include "oracle/periods/observed_periods.hpp"

namespace grundy {
namespace {

constexpr double work_per_option = 300;  // in a plain list
constexpr std::size_t most_options_listed = 100;

// The columns first, first + step, … up to `last` that have the value. Without a shift they may be
// very many, and it then stops at one more than can be listed.
std::vector<Integer> columns_of_value(const LineLaw& law, const Integer& value, Pile first,
                                      const Integer& last, Pile step) {
  const Pile start = std::max(first, law.period.preperiod), lap = std::lcm(step, law.period.period);
  const Pile rise = lap / law.period.period * law.period.shift;
  std::vector<Integer> columns;
  const auto add = [&](const Integer& column) {
    const bool is_wanted = column <= last && (rise > 0 || columns.size() <= most_options_listed);
    if (is_wanted) columns.push_back(column);
    return is_wanted;
  };
  for (Pile y = first; y < start + lap && y <= last; y += step) {
    const Integer gap = value - law(y);
    if (y >= start && rise > 0) {
      if (gap >= 0 && gap % rise == 0) add(y + gap / rise * lap);
    } else if (gap == 0) {
      for (Pile column = y; add(column) && y >= start;) column += lap;
    }
  }
  return columns;
}

}  // namespace

SettledLines::Key SettledLines::key_of(Piles piles, bool passed) const {
  piles[along_] = 0;
  return {passed, std::move(piles)};
}

std::span<const std::uint8_t> SettledLines::digits() const {
  if (!game_->general || game_->after_pass) return {};
  return game_->general->hexadecimal_digits;
}

SettledLines::Line& SettledLines::entry(const Key& key) {
  if (const auto found = lines_.find(key); found != lines_.end()) return found->second;
  const std::optional<SettledMoves> moves = settled_moves(*game_, key.piles, along_);
  return lines_[key] = {moves || !digits().empty(), moves.value_or(SettledMoves{})};
}

const LineLaw* SettledLines::law(const Piles& line) const {
  const auto found = lines_.find(key_of(line));
  return found != lines_.end() && found->second.law ? &*found->second.law : nullptr;
}

std::vector<std::pair<SettledLines::Key, Pile>> SettledLines::options_of(const Key& key,
                                                                         Pile y) const {
  Piles piles = key.piles;
  piles[along_] = y;
  std::vector<std::pair<Key, Pile>> options;
  for (const auto& [parts, passed, games] : successors_of(game_of(key), piles))
    options.emplace_back(key_of(parts.front(), passed || key.passed), parts.front()[along_]);
  return options;
}

Position SettledLines::position_at(const Key& key, const Integer& y) const {
  Position position = grundy::position_at(game_of(key), key.piles);
  position.piles[along_] = y;
  return position;
}

// Adds the unproved lines that this one leads to, and then itself. The induction needs such an
// order, so no line may lead back to itself, but for moves that lower y.
bool SettledLines::explore(const Key& key, std::vector<Key>& order, std::set<Key>& path,
                           Meter& meter) {
  constexpr std::size_t longest_path = 2048;
  constexpr double work_per_line = 1e6;
  Line& line = entry(key);
  if (line.law || std::ranges::count(order, key) > 0) return true;
  if (!line.may_prove || path.size() > longest_path || !path.insert(key).second) return false;
  const auto [from, modulus] = line.moves.columns;
  for (Pile y = from; y < from + modulus && !line.is_explored && digits().empty(); ++y) {
    meter.spend(work_per_line / real(modulus) + work_per_option * real(y));
    Piles piles = key.piles;
    piles[along_] = y;
    if (!game_->contains(piles)) return line.may_prove = false;
    for (const auto& [target, column] : options_of(key, y)) {
      if (target == key && column >= y) return line.may_prove = false;
      if (target != key) line.targets.insert(target);
    }
  }
  line.is_explored = true;
  for (const Key& target : line.targets) {
    if (!explore(target, order, path, meter)) return line.may_prove = false;
  }
  path.erase(key);
  order.push_back(key);
  return true;
}

void SettledLines::prove(const std::vector<Piles>& lines, double work, Pile most_terms) {
  Meter meter(oracles_.run(), "proving periods");
  std::vector<Key> order;
  try {
    // Even a small reach may look at a few lines.
    meter.allow(std::max(std::min(work, oracles_.run().work_budget()), slight_work) / 4);
    for (const Piles& line : lines) {
      std::set<Key> path;
      explore(key_of(line), order, path, meter);
    }
  } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): the lines so far are tried
  }
  constexpr Pile fewest_terms = 256, usually_most_terms = 1 << 22;
  if (most_terms == max_pile) most_terms = usually_most_terms;
  try {
    meter.allow(work);
    const Oracles::Silence silence(oracles_, true);
    for (Pile count = std::min(fewest_terms, most_terms); !order.empty() && count < 2 * most_terms;
         count *= 2) {
      try_terms(order, std::min(count, most_terms), meter);
      std::erase_if(order, [&](const Key& key) { return lines_.at(key).law.has_value(); });
    }
  } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): the rest stay unproved
  }
}

// A line is proved only after those that it leads to, so it is of no use to go far past the first
// that is not.
void SettledLines::try_terms(const std::vector<Key>& order, Pile count, Meter& meter) {
  std::map<Key, LineTerms> terms;
  const auto read = [&](Key key) {
    Game table = game_of(key);
    PeriodRequest request{.axis = Axis::heap, .lines = {0, 0}};
    Region region{{0, count - 1}, {0, 0}};
    const int across = 1 - along_;
    if (table.piles() > 2) {
      std::vector<std::optional<Pile>> fixed(key.piles.begin(), key.piles.end());
      fixed[along_].reset();
      table = table.slice(fixed);
    } else if (table.piles() == 2) {  // one sweep serves the next few lines too
      const Pile line = key.piles[across];
      const Pile last = std::ranges::max(order, {}, [&](const Key& one) {
                          return one.piles[across];
                        }).piles[across];
      request = {along_ == 1 ? Axis::row : Axis::column,
                 {line, std::min(last, line + 3 + line / 4)}};
      region =
          along_ == 1 ? Region{request.lines, region.rows} : Region{region.rows, request.lines};
    }
    const double work =
        work_of_seconds(sweep_estimate(table, extent_for(table, region), {.threads = 1}).seconds) +
        work_per_option / 4 * cell_count(region);
    meter.require_room(work, 0);
    meter.add(work);
    for_each_line(table, request, count, oracles_, [&](Pile line, LineTerms found) {
      if (game_.piles() == 2) key.piles[across] = line;
      terms[key] = std::move(found);
    });
  };
  for (const Key& key : order) {
    Line& line = lines_.at(key);
    const auto is_proved = [&](const Key& target) { return lines_.at(target).law.has_value(); };
    if (count < line.moves.columns.from || !std::ranges::all_of(line.targets, is_proved)) continue;
    if (!terms.contains(key)) read(key);
    LineLaw law{.terms = std::move(terms.extract(key).mapped())};
    const Pile first = after_last_gap(law.terms);
    law.period = observe_period(std::span(law.terms).subspan(first), first, 2);
    const std::optional<Pile> needed =
        is_periodic(law.period) ? terms_that_prove(key, law, meter) : std::nullopt;
    if (!needed) continue;
    law.period.status = PeriodStatus::proved;
    law.period.checked_to = *needed - 1;
    law.terms.resize(law.period.preperiod + law.period.period);
    law.terms.shrink_to_fit();
    bytes_ += real(std::ssize(law.terms)) * sizeof(std::int64_t);
    line.law = std::move(law);
  }
}

// Over a lap, the near options of a cell gain the shift by the laws of their lines. The values of
// the far ones must do so too, and fill the gap that this leaves at the bottom.
std::optional<Pile> SettledLines::terms_that_prove(const Key& key, const LineLaw& law,
                                                   Meter& meter) const {
  const Pile known = std::ssize(law.terms);
  if (!digits().empty())
    return holds_for_ever(digits(), law, meter) ? std::optional(known) : std::nullopt;
  const Line& line = lines_.at(key);
  const auto law_of = [&](const Key& target) -> const LineLaw& {
    return target == key ? law : *lines_.at(target).law;
  };
  const Pile span = line.moves.span, modulus = line.moves.columns.modulus;
  Pile start = std::max(line.moves.columns.from, law.period.preperiod + span);
  Pile lap = std::lcm(modulus, law.period.period);
  for (const Key& target : line.targets) {
    const Period& other = law_of(target).period;
    if (lap > known ||
        Wide{other.shift} * law.period.period != Wide{law.period.shift} * other.period)
      return {};
    start = std::max(start, other.preperiod + span);
    lap = std::lcm(lap, other.period);
  }
  if (law.period.shift < 0 || lap > known || start + 2 * lap > known) return {};

  const Pile rise = lap / law.period.period * law.period.shift;
  const auto far_values = [&](Pile y, Pile lift) {
    std::vector<std::int64_t> values(lift);
    std::iota(values.begin(), values.end(), 0);
    const auto options = options_of(key, y);
    meter.spend(work_per_option * real(std::ssize(options)));
    for (const auto& [target, column] : options) {
      if (y - column >= span) values.push_back(law_of(target)(column) + lift);
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
  };
  for (Pile y = start; y < start + modulus; ++y) {
    if (far_values(y, rise) != far_values(y + lap, 0)) return {};
  }
  return start + 2 * lap;
}

// A column that is just past the settling has the same kinds of move.
std::optional<OptionList> SettledLines::options_of_value(const Piles& line, const Integer& y,
                                                         const Integer& target) const {
  const Key key = key_of(line);
  if (!digits().empty()) return splits_of_value(key, y, target);
  const auto& [span, columns] = lines_.at(key).moves;
  if (y < columns.from) return std::nullopt;
  const Pile like = columns.from + Integer((y - columns.from) % columns.modulus).get_si();
  std::set<std::pair<Key, Integer>> found;
  for (const auto& [to, column] : options_of(key, like)) {
    const LineLaw& law = *lines_.at(to).law;
    if (column < span || like - column < span) {
      const Integer own = column < span ? Integer(column) : y - (like - column);
      if (law(own) == target) found.emplace(to, own);
    } else if (column < span + columns.modulus) {
      for (const Integer& own : columns_of_value(law, target, column, y - span, columns.modulus))
        found.emplace(to, own);
    }
  }
  OptionList list{.status = Status::period};
  list.complete = lines_.at(key).law->period.shift > 0 || found.size() <= most_options_listed;
  for (const auto& [to, column] : found) {
    if (list.complete || list.options.size() < most_options_listed)
      list.options.push_back({position_at(to, column)});
  }
  return list;
}

// A far heap has too many splits to try. This tries the kind on which the proof rests: all parts
// but one xor to a small number.
OptionList SettledLines::splits_of_value(const Key& key, const Integer& heap,
                                         const Integer& target) const {
  constexpr Pile small = 64;
  const LineLaw& law = *lines_.at(key).law;
  std::set<std::multiset<Integer>> found;
  for (Pile others = 0; others < small && found.size() < most_options_listed; ++others) {
    for (const Integer& a : columns_of_value(law, target ^ others, 0, heap, 1)) {
      oracles_.run().check_interrupt();
      for (Pile take = 0; take < std::ssize(digits()) && found.size() < most_options_listed;
           ++take) {
        const Integer rest = heap - take - a;
        const auto may = [&](std::uint8_t way) { return (digits()[take] & way) != 0; };
        if (may(may_leave_one) && rest == 0 && others == 0) found.insert({a});
        if (may(may_leave_two) && a > 0 && rest > 0 && law(rest) == others) found.insert({a, rest});
        for (Integer b = rest / 2;
             may(a > 0 ? may_leave_three : may_leave_two) && b > 0 && b > rest / 2 - small; --b) {
          if (const Integer c = rest - b; (law(b) ^ law(c)) == others) found.insert({a, b, c});
        }
      }
    }
  }
  OptionList list{.status = Status::period, .complete = false};
  for (const std::multiset<Integer>& parts : found) {
    if (list.options.size() == most_options_listed) break;
    std::vector<Position>& option = list.options.emplace_back();
    for (const Integer& part : parts) {
      if (part > 0) option.push_back(position_at(key, part));
    }
  }
  return list;
}

}  // namespace grundy
