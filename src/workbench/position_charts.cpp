#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "analysis/positions/condition.hpp"
#include "analysis/positions/fit.hpp"
#include "engine/levels/level_sets.hpp"
#include "export/figures/scale.hpp"
#include "workbench/charts.hpp"
#include "workbench/positions.hpp"
#include "workbench/state.hpp"

namespace grundy {
namespace {

constexpr double phi = std::numbers::phi;
constexpr Pile default_count = 100;

// The positions that a request chooses: of some values, and in a region or by their count.
class ChosenPositions {
 public:
  ChosenPositions(const PlotRequest& request, const Catalogue& catalogue)
      : game_(*request.game),
        catalogue_(catalogue),
        where_(request.where),
        count_(request.count.value_or(default_count)),
        region_(request.region) {
    if (request.values.empty() || request.values.size() > distinct_colours.size()) {
      throw InputError(fmt::format("a figure shows from 1 to {} values", distinct_colours.size()));
    }
    for (const Pile value : request.values) values_.push_back(listable_value(value));
    if (region_ && request.count)
      throw InputError("the region says which positions are meant", omitting("count"));
  }

  const Game& game() const { return game_; }
  Labels labels() const { return own_labels(game_, catalogue_); }
  std::string index_label() const {
    return labels().x == "n" || labels().y == "n" ? "position number" : "position number n";
  }

  const std::vector<Value>& values() const { return values_; }

  template <class Take>
  void list(Value value, const std::optional<Region>& region, Oracles& oracles,
            const Take& take) const {
    PositionsRequest request{.game = game_, .value = value, .where = where_};
    region ? void(request.region = *region) : void(request.count = count_);
    const auto add = [&](const ListedPosition& found) {
      take(found.n.get_si(), Cell{found.piles.front().get_si(),
                                  game_.piles() == 1 ? 0 : found.piles.back().get_si()});
    };
    list_positions(request, add, catalogue_, oracles);
  }

  // One series for each value. add(cloud, n, cell) takes position number n.
  template <class Add>
  std::vector<Series> series(Oracles& oracles, const Add& add) const {
    std::vector<Series> all;
    for (const Value value : values_) {
      Series series{fmt::format("{} = {}", labels_of(game_).value, value), all.size()};
      list(value, region_, oracles, [&](Pile n, Cell cell) { add(series.cloud, n, cell); });
      all.push_back(std::move(series));
    }
    return all;
  }

  // The lines that the first value follows.
  std::vector<FittedLine> beams(Oracles& oracles) const {
    BeamFit fit;
    list(values_.front(), region_, oracles,
         [&](Pile /*n*/, Cell cell) { fit.add(cell.x, cell.y); });
    return fit.beams();
  }

  // Whether the mirror image of a listed position is a chosen one that the list leaves out.
  std::function<bool(Cell)> mirror_test(Oracles& oracles) const {
    const auto meets =
        where_ ? std::make_shared<PositionCondition>(*where_, game_, catalogue_, oracles) : nullptr;
    return [this, meets](Cell cell) {
      return game_.symmetric() && cell.x < cell.y &&
             (!region_ || contains(*region_, mirrored(cell))) &&
             (!meets || (*meets)({cell.y, cell.x}));
    };
  }

  std::string title() const {
    const bool only_p = values_ == std::vector<Value>{0} && !game_->remoteness_of;
    return fmt::format("{} of {}{}", only_p ? "P-positions" : "Positions",
                       game_->remoteness_of ? game_.name() : labels().game,
                       where_ ? ", where " + *where_ : "");
  }

 private:
  Game game_;
  const Catalogue& catalogue_;
  std::optional<std::string> where_;
  Pile count_;
  std::optional<Region> region_;
  std::vector<Value> values_;
};

Guide guide_of(const FittedLine& line, const Labels& labels) {
  const std::string label = fmt::format("least squares: {} = {} {} {} {:.4g}", labels.y,
                                        signed_text(fmt::format("{:.6f}", line.slope)), labels.x,
                                        line.intercept < 0 ? "−" : "+", std::abs(line.intercept));
  return {label, line.slope, line.intercept, {black, 0.5}};
}

// Wythoff's slope is known. Any other is only fitted.
struct Beam {
  double slope = 0;
  double intercept = 0;
  std::string factor;
  bool is_exact = false;
};

std::vector<Beam> beams_of(const ChosenPositions& chosen, Oracles& oracles, int decimals = 3) {
  if (is_plain_wythoff(chosen.game())) return {{phi, 0, "φ", true}};
  std::vector<Beam> beams;
  for (const FittedLine& line : chosen.beams(oracles))
    beams.push_back(
        {line.slope, line.intercept, signed_text(fmt::format("{:.{}f} ", line.slope, decimals))});
  return beams;
}

void require_two_piles(const ChosenPositions& chosen) {
  if (chosen.game().piles() == 2) return;
  throw InputError(chosen.game().name() +
                   " has one pile, so its positions have no ratio; try 'plot positions'");
}

TitledChart heaps_chart(const ChosenPositions& chosen, Oracles& oracles) {
  const auto add = [](PointCloud& cloud, Pile n, Cell cell) {
    cloud.add({coordinate(n), coordinate(cell.x)});
  };
  return {chosen.title(),
          {.across = chosen.index_label(),
           .up = chosen.labels().x,
           .series = chosen.series(oracles, add)}};
}

}  // namespace

double coordinate(Pile n) {
  constexpr Pile largest = 1'000'000'000'000;
  if (std::abs(n) <= largest) return real(n);
  throw LimitError(
      fmt::format("a figure shows numbers up to 10^12, not {}; 'table' shows larger ones", n));
}

TitledChart positions_chart(const PlotRequest& request, const Catalogue& catalogue,
                            Oracles& oracles) {
  const ChosenPositions chosen(request, catalogue);
  if (chosen.game().piles() == 1) {
    if (request.fit) throw InputError(chosen.game().name() + " has one pile", omitting("fit"));
    return heaps_chart(chosen, oracles);
  }
  LineFit fit;
  const auto has_mirror = chosen.mirror_test(oracles);
  const auto add = [&](PointCloud& cloud, Pile /*n*/, Cell cell) {
    cloud.add({coordinate(cell.x), coordinate(cell.y)});
    if (has_mirror(cell)) cloud.add({coordinate(cell.y), coordinate(cell.x)});
    if (request.fit) fit.add(cell.x, cell.y);
  };
  const Labels labels = chosen.labels();
  Chart chart{.across = labels.x,
              .up = labels.y,
              .equal_units = true,
              .series = chosen.series(oracles, add)};
  for (const Beam& beam : beams_of(chosen, oracles)) {
    chart.guides.push_back(
        {fmt::format("{} {} {}{}", labels.y, beam.is_exact ? "=" : "≈", beam.factor, labels.x),
         beam.slope, beam.intercept});
    if (!chosen.game().symmetric() || request.where || beam.slope < 1) continue;
    chart.guides.back().label += " and its mirror image";
    chart.guides.push_back({"", 1 / beam.slope, -beam.intercept / beam.slope});
  }
  // A square is shown whole, so that one sees where the positions end.
  if (const std::optional<Region>& region = request.region;
      region && region->rows == region->columns) {
    for (const Pile end : {region->rows.first, region->rows.last})
      chart.in_view.push_back({coordinate(end), coordinate(end)});
  }
  if (request.fit) {
    const std::optional<FittedLine> line = fit.line();
    if (!line) throw InputError("a line needs two positions that differ in x; ask for more");
    chart.guides.push_back(guide_of(*line, labels));
  }
  return {chosen.title(), std::move(chart)};
}

TitledChart ratio_chart(const PlotRequest& request, const Catalogue& catalogue, Oracles& oracles) {
  const ChosenPositions chosen(request, catalogue);
  require_two_piles(chosen);
  const auto add = [](PointCloud& cloud, Pile n, Cell cell) {
    if (cell.x > 0) cloud.add({coordinate(n), real(cell.y) / real(cell.x)});
  };
  const Labels labels = chosen.labels();
  Chart chart{.across = chosen.index_label(),
              .up = fmt::format("{} / {}", labels.y, labels.x),
              .fractions_up = true,
              .series = chosen.series(oracles, add)};
  for (const Beam& beam : beams_of(chosen, oracles))
    chart.guides.push_back(
        {beam.is_exact ? "φ = 1.618…" : "fitted slope " + beam.factor, 0, beam.slope});
  return {chosen.title(), std::move(chart)};
}

TitledChart distance_chart(const PlotRequest& request, const Catalogue& catalogue,
                           Oracles& oracles) {
  const ChosenPositions chosen(request, catalogue);
  require_two_piles(chosen);
  constexpr int decimals = 6;
  const std::vector<Beam> beams = beams_of(chosen, oracles, decimals);
  if (beams.empty())
    throw InputError("these positions follow no narrow beams, or are too few to show them");
  const Labels labels = chosen.labels();
  const auto name_of = [&](const Beam& beam) {
    return fmt::format("{} − {}{}", labels.y, beam.factor, labels.x);
  };
  Chart chart{.across = labels.x,
              .up = beams.size() == 1 ? name_of(beams[0]) : "height above the beam",
              .fractions_up = true};
  for (const Value value : chosen.values()) {
    const std::size_t first = chart.series.size();
    for (const Beam& beam : beams) {
      chart.series.push_back({fmt::format("{} = {}{}", labels.value, value,
                                          beams.size() > 1 ? ": " + name_of(beam) : ""),
                              chart.series.size()});
    }
    chosen.list(value, request.region, oracles, [&](Pile /*n*/, Cell cell) {
      const auto height = [&](const Beam& beam) {
        return coordinate(cell.y) - beam.slope * coordinate(cell.x);
      };
      const auto nearest = std::ranges::min_element(
          beams, {}, [&](const Beam& beam) { return std::abs(height(beam) - beam.intercept); });
      chart.series[first + (nearest - beams.begin())].cloud.add(
          {coordinate(cell.x), height(*nearest)});
    });
  }
  return {chosen.title(), std::move(chart)};
}

}  // namespace grundy
