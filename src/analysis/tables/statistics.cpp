#include "analysis/tables/statistics.hpp"

#include <limits>
#include <vector>

#include "core/integer.hpp"
#include "engine/tile_totals.hpp"
#include "games/slice.hpp"
#include "oracle/reading.hpp"

namespace grundy {
namespace {

// Each has its own cache line, so that threads do not slow one another down.
struct alignas(64) WorkerTotals {
  Statistics totals;
};

void add(Statistics& whole, const TileTotals& part) {
  if (part.positions == 0) return;
  whole.cells += part.positions;
  whole.p_positions += part.zeros;
  whole.max = std::max<std::int64_t>(whole.max.value_or(0), part.max);
  whole.sum += part.sum;
}

void add(Statistics& whole, const Statistics& part) {
  whole.cells += part.cells;
  whole.p_positions += part.p_positions;
  whole.max = std::max(whole.max, part.max);
  if (part.min) whole.min = std::min(whole.min.value_or(*part.min), *part.min);
  whole.status = std::max(whole.status, part.status);
  whole.sum += part.sum;
}

Statistics general_statistics(const Game& game, const Box& box, Oracles& oracles) {
  Statistics whole;
  oracles.of(whole_game(game))
      .read_box(box)([&](const Piles& /*first*/, std::span<const Value> values) {
        TileTotals totals = totals_of({{{0, 0}, {0, std::ssize(values) - 1}}, values.data()});
        if (game->remoteness_of)
          totals.zeros = std::ranges::count_if(values, [](Value value) { return value % 2 == 0; });
        add(whole, totals);
      });
  return whole;
}

}  // namespace

Statistics statistics(const Game& game, const Box& box, Oracles& oracles) {
  const Region region = region_of(box);
  if (game->is_formula() && game.piles() > 2) {
    Statistics whole;
    for (const Game& slice : slices_of(game, box)) add(whole, statistics(slice, region, oracles));
    return whole;
  }
  if (game->general)
    return general_statistics(game, game->is_slice() ? whole_box(game, region) : box, oracles);
  if (std::optional<Statistics> totals = oracles.of(game).totals(region)) return *totals;
  const Reading reading = oracles.of(game).read_whole(region);
  Statistics whole{.status = reading.status};
  if (!reading.is_by_mex()) {
    reading.for_each_listed_tile({region}, [&](const WideTile& tile, int /*worker*/) {
      Pile cells = 0, zeros = 0;
      std::int64_t least = std::numeric_limits<std::int64_t>::max(), most = -least;
      Wide sum = 0;
      for_each_position(tile, [&](Pile /*x*/, Pile /*y*/, std::int64_t value) {
        ++cells;
        zeros += value == 0 ? 1 : 0;
        least = std::min(least, value);
        most = std::max(most, value);
        sum += value;
      });
      if (cells == 0) return;
      Statistics part;
      part.cells = cells;
      part.p_positions = zeros;
      part.max = most;
      if (game->is_formula()) part.min = least;
      part.sum = integer_of(sum);
      add(whole, part);
    });
    return whole;
  }
  // A sweep is so fast that adding up its values takes a share of the time. So each thread keeps
  // its own totals, and a tile of a symmetric game is added up once for both halves.
  std::vector<WorkerTotals> workers(oracles.run().threads);
  const auto count = [&, symmetric = reading.is_halved](const Tile& tile, int worker) {
    Statistics& own = workers[worker].totals;
    const Tile direct = clipped(tile, region);
    const TileTotals totals = totals_of(direct);
    add(own, totals);
    if (!symmetric) return;
    // These cells stand for their mirror images too. A tile on the diagonal holds some of those.
    const Range beyond{tile.region.rows.last + 1, tile.region.columns.last};
    const Tile mirror = clipped(tile, intersection(mirrored(region), {tile.region.rows, beyond}));
    add(own, mirror.region == direct.region ? totals : totals_of(mirror));
  };
  reading.sweep(region, count);

  for (const WorkerTotals& worker : workers) add(whole, worker.totals);
  return whole;
}

}  // namespace grundy
