// Each corner of a piece is tried as its anchor. If a shift of the cell keeps the anchor, and the
// width of a sheet, and does not lower the count, then it only adds options at the far end.
#include "rules/anchors.hpp"

#include <tuple>

namespace grundy {
namespace {

// The same options, with one turn running the other way.
Piece turned_round(Piece piece, int count) {
  const int turn = piece.turn(count);
  const Affine backwards = piece.counts[count] - 1 - Affine::variable(turn);
  for (auto* forms : {&piece.counts, &piece.option}) {
    for (Affine& form : *forms) form = form.with(turn, backwards);
  }
  return piece;
}

// A near shift keeps few summaries. A sheet that gains nothing has had to be read whole, somewhere.
auto rank(const Piece& piece) {
  return std::tuple(piece.shift.empty(), piece.is_sheet() && piece.gain == 0, piece.shift);
}

// Looks for a shift that moves both ends of a series along its line, and neither backwards.
Piece as_window(const Piece& series) {
  const int turn = series.turn(0);
  for (Piece window : {series, turned_round(series, 0)}) {
    const Affine moving = std::ranges::max(
        window.option, {}, [&](const Affine& pile) { return std::abs(pile[turn]); });
    if (moving[turn] == 0) break;
    std::vector<Affine> line;
    line.reserve(window.option.size());
    for (const Affine& pile : window.option)
      line.push_back(moving[turn] * pile - pile[turn] * moving);
    for (Affine shift : shifts_that_keep(line, turn)) {
      shift = std::abs(moving[turn]) / std::gcd(moving[turn], change(moving, shift)) * shift;
      window.slide = change(moving, shift) / moving[turn];
      window.shift.assign(shift.coefficients.begin(), shift.coefficients.begin() + turn);
      if (window.slide > 0 && window.slide + change(window.counts.front(), shift) >= 0)
        return window;
    }
  }
  return series;
}

Piece best_anchored(const Piece& piece) {
  constexpr Pile greatest_gain = 8, thickest_slab = 8;
  const auto piles = static_cast<int>(piece.cell.size());
  // Where the positions lie in a thin slab, a shift across it would soon leave them.
  Polyhedron walls;
  std::ranges::copy_if(piece.where, std::back_inserter(walls), [&](const Affine& bound) {
    return !piece.counts.empty() && implies(piece.where, -1 * bound + thickest_slab);
  });
  Piece best = piece;
  for (int corner = 0; !piece.counts.empty() && corner < 1 << piece.counts.size(); ++corner) {
    Piece turned = corner % 2 == 1 ? turned_round(piece, 0) : piece;
    if (corner >= 2) turned = turned_round(std::move(turned), 1);
    std::vector<Affine> kept = turned.option;
    kept.insert(kept.end(), walls.begin(), walls.end());
    if (piece.is_sheet()) kept.push_back(turned.counts.back());
    for (const Affine& shift : shifts_that_keep(kept, piles)) {
      const Pile gain = change(turned.counts.front(), shift);
      turned.gain = piece.is_sheet() ? std::min(gain, greatest_gain) : 0;
      turned.shift.assign(shift.coefficients.begin(), shift.coefficients.begin() + piles);
      if (gain >= 0 && rank(turned) < rank(best)) best = turned;
    }
  }
  return best.shift.empty() && piece.counts.size() == 1 ? as_window(piece) : best;
}

}  // namespace

std::vector<Piece> anchored(const Piece& piece) {
  const Piece sheet = best_anchored(piece);
  std::vector<Piece> all;
  for (Pile back = 1; back <= sheet.gain; ++back) {
    const Affine turn = sheet.counts.front() - back;
    Piece series{sheet.cell, cut(sheet.where, turn), {sheet.counts.back()}, sheet.option};
    for (auto* forms : {&series.counts, &series.option}) {
      for (Affine& form : *forms)
        form = form.with(sheet.turn(0), turn).with(sheet.turn(1), Affine::variable(sheet.turn(0)));
    }
    all.push_back(best_anchored(series));
  }
  all.push_back(sheet);
  return all;
}

}  // namespace grundy
