#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "analysis/periods.hpp"
#include "analysis/tables/sequences.hpp"
#include "core/wording.hpp"
#include "input/period_file.hpp"
#include "workbench/charts.hpp"
#include "workbench/state.hpp"

namespace grundy {
namespace {

constexpr Pile fewest_terms = 40;
constexpr Pile terms_without_a_period = 1000;
constexpr Pile periods_shown = 3;
constexpr Colour period_colour = 0xFBE3B3;

// How a line's terms are written: `G(4, y)` against `y`.
struct LineLabels {
  std::string index;
  std::string term;
  std::string title;
};

LineLabels naming_of(const Game& game, Axis axis, Pile line, const Catalogue& catalogue) {
  const auto [x, y, g, values, played] = own_labels(game, catalogue);
  const std::string name = game->remoteness_of ? game.name() : played;
  const std::string title = fmt::format("{} of {}", line, name);
  if (axis == Axis::row) return {y, fmt::format("{}({}, {})", g, line, y), "Row " + title};
  if (axis == Axis::column) return {x, fmt::format("{}({}, {})", g, x, line), "Column " + title};
  if (axis == Axis::heap) return {x, fmt::format("{}({})", g, x), "Values of " + name};
  return {x,
          fmt::format("{0}({1}, {1}{2})", g, x,
                      line == 0 ? "" : fmt::format(" {} {}", line < 0 ? "−" : "+", std::abs(line))),
          "Diagonal " + title};
}

// The growth that is taken off the terms, so that a period shows as a repeat.
struct Drift {
  Pile rise = 0;
  Pile run = 1;

  double taken_from(std::int64_t value, Pile n) const {
    return coordinate(value) - coordinate(n) * real(rise) / real(run);
  }

  std::string label(const LineLabels& naming) const {
    if (rise == 0) return naming.term;
    return fmt::format("{} − {}{}{}", naming.term, rise == 1 ? "" : std::to_string(rise),
                       naming.index, run == 1 ? "" : fmt::format("/{}", run));
  }
};

// A period gives the growth exactly. If there is none, a line along which any amount may be taken
// is assumed to grow as its index does.
Drift drift_of(const Game& game, Axis axis, const Period& period) {
  if (is_periodic(period)) {
    const Pile common = std::gcd(period.shift, period.period);
    return {period.shift / common, period.period / common};
  }
  const auto* const lines = game->structure_as<LineStructure>();
  if (lines == nullptr || axis == Axis::diagonal) return {};
  const Step along = axis == Axis::row ? Step{0, 1} : Step{1, 0};
  return {std::ranges::count(lines->rays, along), 1};
}

Pile terms_to_show(const Period& period) {
  if (!is_periodic(period)) return terms_without_a_period;
  const auto settled = static_cast<Pile>(coordinate(period.preperiod) / 4);
  return std::max(fewest_terms,
                  period.preperiod + std::max(settled, periods_shown * period.period));
}

// `period 24 (proved)`
std::string period_words(const Period& period) {
  if (!is_periodic(period))
    return period.status == PeriodStatus::aperiodic ? "aperiodic" : "no period found";
  return fmt::format("period {} ({})", period.period,
                     period.status == PeriodStatus::proved
                         ? "proved"
                         : fmt::format("observed to {}", period.checked_to));
}

std::vector<Stretch> stretches_of(const Period& period) {
  const double start = coordinate(period.preperiod) - 0.5;
  return {{fmt::format("preperiod {} ({})", period.preperiod, to_string(period.status)), -0.5,
           start, light_grey},
          {period_words(period), start, start + coordinate(period.period), period_colour}};
}

// No period is sought in a formula.
Period period_to_show(const PlotRequest& request, Axis axis, Pile line, Oracles& oracles) {
  constexpr Pile fewest_heaps_searched = 1 << 14;
  const Game& game = *request.game;
  if (game->is_formula()) return {.status = PeriodStatus::undetermined};
  if (line < 0) throw InputError("periods are sought on the diagonals from 0 on");
  // The heaps that are drawn, or a few more, are all that is searched.
  std::optional<Pile> searched;
  if (axis == Axis::heap && request.count)
    searched = std::max(*request.count, game->is_misere_and_splits() ? 0 : fewest_heaps_searched);
  return period_of_line(game, axis, line, oracles, searched);
}

std::vector<Pile> lines_to_show(const PlotRequest& request) {
  std::vector<Pile> lines;
  for (const Range range : request.chosen) {
    for (Pile line = range.first; line <= range.last; ++line) {
      if (lines.size() == distinct_colours.size())
        throw InputError(fmt::format("a figure shows at most {} lines", lines.size()));
      lines.push_back(line);
    }
  }
  return lines.empty() ? std::vector{request.lines.first} : lines;
}

PeriodFile periods_asked_for(const PlotRequest& request, const Game& game, Oracles& oracles) {
  if (game.piles() == 1) {
    throw InputError(
        fmt::format("{} has one pile, and so one period; 'plot row' shows it", game.name()));
  }
  PeriodFile found{request.axis};
  for_each_period(game,
                  {.axis = request.axis,
                   .lines = request.lines,
                   .count = request.count,
                   .chosen = request.chosen},
                  oracles,
                  [&](const LinePeriod& line) { found.lines.push_back({line.line, line.period}); });
  return found;
}

Chart chart_of(const PeriodFile& periods, const Run& run) {
  Chart chart{.across = std::string(to_string(periods.axis)),
              .up = "number of terms (log scale)",
              .logarithmic_up = true};
  for (const PeriodStatus status : {PeriodStatus::proved, PeriodStatus::observed}) {
    const bool hollow = status == PeriodStatus::observed;
    Series before{fmt::format("preperiod ({})", to_string(status)), 0, hollow};
    Series repeat{fmt::format("period ({})", to_string(status)), 1, hollow};
    for (const LinePeriod& line : periods.lines) {
      if (line.period.status != status) continue;
      before.cloud.add({coordinate(line.line), real(line.period.preperiod)});
      repeat.cloud.add({coordinate(line.line), real(line.period.period)});
    }
    if (!before.cloud.points().empty()) chart.series.insert(chart.series.end(), {before, repeat});
  }
  if (chart.series.empty())
    throw InputError("none of these lines has a known period, so there is nothing to draw");
  const auto left_out = std::ranges::count_if(
      periods.lines, [](const LinePeriod& line) { return !is_periodic(line.period); });
  if (left_out > 0)
    run.note(fmt::format("left out {} with no known period",
                         counted(left_out, to_string(periods.axis))));
  return chart;
}

}  // namespace

// One line has its period shaded. Several have theirs in the legend.
TitledChart row_chart(const PlotRequest& request, const Catalogue& catalogue, Oracles& oracles) {
  const Game& game = *request.game;
  const Axis axis = game.piles() == 1 ? Axis::heap : request.axis;
  const std::vector<Pile> lines = lines_to_show(request);
  std::vector<Period> periods;
  Pile count = 0;
  for (const Pile line : lines) {
    periods.push_back(period_to_show(request, axis, line, oracles));
    count = request.count ? *request.count : std::max(count, terms_to_show(periods.back()));
  }
  const LineLabels first = naming_of(game, axis, lines.front(), catalogue);
  Chart chart{.across = first.index};
  bool has_drift = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Drift drift = drift_of(game, axis, periods[i]);
    chart.up = drift.label(naming_of(game, axis, lines[i], catalogue));
    has_drift = has_drift || drift.rise != 0;
    chart.fractions_up = chart.fractions_up || drift.run > 1;
    Series& series = chart.series.emplace_back(Series{.kind = i});
    if (lines.size() > 1)
      series.label = game->is_formula() ? chart.up : chart.up + ", " + period_words(periods[i]);
    const SequenceRequest terms{game, axis, lines[i], count};
    coordinate(terms_of(terms).last);
    const auto add = [&](Pile n, std::int64_t value) {
      series.cloud.add({coordinate(n), drift.taken_from(value, n)});
    };
    for_each_term(terms, add, oracles);
  }
  if (lines.size() > 1) {
    const Labels labels = own_labels(game, catalogue);
    chart.up = labels.value + (has_drift ? " less its steady growth" : "");
    return {fmt::format("{} of {}, {}s {}", labels.values, labels.game, to_string(axis),
                        fmt::join(lines, ", ")),
            std::move(chart)};
  }
  if (is_periodic(periods.front())) chart.stretches = stretches_of(periods.front());
  const bool is_plain = is_periodic(periods.front()) || game->is_formula();
  return {
      is_plain ? first.title : fmt::format("{} ({})", first.title, period_words(periods.front())),
      std::move(chart)};
}

TitledChart periods_chart(const PlotRequest& request, Oracles& oracles) {
  if (!request.file.empty()) {
    return {"Periods and preperiods", chart_of(read_period_file(request.file), oracles.run())};
  }
  const Game& game = *request.game;
  return {"Periods and preperiods of " + game.name(),
          chart_of(periods_asked_for(request, game, oracles), oracles.run())};
}

}  // namespace grundy
