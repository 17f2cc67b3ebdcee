// The tiles of a table of two piles that can be read only in runs along its rows.
#pragma once

#include <memory>
#include <vector>

#include "engine/sweep.hpp"
#include "games/slice.hpp"

namespace grundy {

/// What gives the tiles of a region as sweep() would. The table has read(box, sink). It is asked
/// for many squares at a time, since long runs are faster.
template <class Table>
auto tiles_of_runs(const Game& game, const std::shared_ptr<const Table>& table) {
  return [game, table](const Region& region, const TileSink& sink) {
    constexpr Pile width = 64 * tile_side;
    const Extent extent = extent_for(game, region);
    std::vector<Value> values;
    for (Pile x = 0; x < extent.rows; x += tile_side) {
      const Region band = intersection(
          extent.region(), {{x, x + tile_side - 1}, {game.symmetric() ? x : 0, max_pile}});
      for (Pile left = band.columns.first; left <= band.columns.last; left += width) {
        const Region part = intersection(band, {band.rows, {left, left + width - 1}});
        values.clear();
        table->read(whole_box(game, part), [&](const Piles& /*first*/, std::span<const Value> run) {
          values.insert(values.end(), run.begin(), run.end());
        });
        const Tile all{part, values.data(), part.columns.size(), 1};
        for (Pile y = left; y <= part.columns.last; y += tile_side)
          sink(clipped(all, {band.rows, {y, y + tile_side - 1}}), 0);
      }
    }
  };
}

}  // namespace grundy
