#include "engine/lines/leaps.hpp"

namespace grundy::lines {

Leaps::Leaps(const Plan& plan, int first_line) : plan_(plan), latest_(plan.leaps.size()) {
  for (const std::size_t owner : line_owners(plan.leaps, plan)) {
    const Family family(plan.leaps[leaps_.size()]);
    Leap& leap =
        leaps_.emplace_back(Leap{family, Places(family, plan, square_side), owner, lines_});
    latest_[owner].resize(leap.places.size());
    add_pattern(leap, first_line + lines_);
    lines_ += static_cast<int>(leap.crossings.size());
  }
}

void Leaps::add_pattern(Leap& leap, int first_line) {
  const auto [p, q] = leap.family.step();
  CellLines& lines = cell_lines_.emplace_back();
  for (Pile x = 0; x < square_side; ++x) {
    for (Pile y = 0; y < square_side; ++y) {
      int& line = lines[x * square_side + y];
      if (x >= p && y >= q) {
        line = lines[(x - p) * square_side + (y - q)];
        leap.crossings[line - first_line].last = {x, y};
      } else {
        line = first_line + static_cast<int>(leap.crossings.size());
        leap.crossings.push_back({leap.family.line_of({x, y}), {x, y}, {x, y}});
      }
    }
  }
}

// Whether the square has lines below the diagonal and parallel to it, which are not kept.
bool Leaps::reflects(const Leap& leap, const Square& square) const {
  return plan_.halved && square.row == square.column && leap.family.is_own_mirror();
}

void Leaps::enter(const Square& square, Value* barred, int stride) const {
  const Cell corner = square.corner();
  for (const Leap& leap : leaps_) {
    const Family& family = leap.family;
    const Value* const latest = latest_[leap.owner].data();
    const Line shift = family.line_of(corner);
    const Cell least{family.step().p - corner.x, family.step().q - corner.y};
    const bool reflecting = reflects(leap, square);
    for (const auto& [line, first, last] : leap.crossings) {
      const bool can_leap = first.x >= least.x && first.y >= least.y;
      const Line kept =
          reflecting && first.x > first.y ? family.line_of(grundy::mirrored(first)) : line;
      *barred = can_leap ? latest[leap.places(family.shifted(kept, shift))] : no_position;
      barred += stride;
    }
  }
}

void Leaps::leave(const Square& square) {
  for (const Leap& leap : leaps_) {
    Value* const latest = latest_[leap.owner].data();
    const Line shift = leap.family.line_of(square.corner());
    const bool reflecting = reflects(leap, square);
    for (const auto& [line, first, last] : leap.crossings) {
      if (reflecting && first.x > first.y) continue;
      latest[leap.places(leap.family.shifted(line, shift))] =
          square.values[last.x * tile_side + last.y];
    }
  }
}

}  // namespace grundy::lines
