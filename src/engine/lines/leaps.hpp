// A leap is a ray that forgets: each of its lines keeps only its latest value.
#pragma once

#include <vector>

#include "engine/lines/family.hpp"
#include "engine/lines/rays.hpp"

namespace grundy::lines {

class Leaps {
 public:
  /// Within a Batch, their lines are numbered from `first_line`.
  Leaps(const Plan& plan, int first_line);

  /// The lines through a square.
  int lines() const { return lines_; }
  const std::vector<CellLines>& cell_lines() const { return cell_lines_; }

  /// Writes to barred[i·stride] the value with which line i enters the square, or no_position.
  void enter(const Square& square, Value* barred, int stride) const;

  /// Calls visit(i, cell) for each line i of one leap, with the number of its first cell.
  template <class Visit>
  void for_each_entry(int leap, const Visit& visit) const {
    for (int i = leaps_[leap].first_line; const Crossing& crossing : leaps_[leap].crossings)
      visit(i++, crossing.first.x * square_side + crossing.first.y);
  }

  /// Keeps the value with which each line leaves a solved square.
  void leave(const Square& square);

 private:
  // A line of the square at the origin, with its first and last cell in that square.
  struct Crossing {
    Line line;
    Cell first;
    Cell last;
  };
  struct Leap {
    Family family;
    Places places;
    std::size_t owner;
    int first_line;
    std::vector<Crossing> crossings{};
  };

  void add_pattern(Leap& leap, int first_line);
  bool reflects(const Leap& leap, const Square& square) const;

  const Plan& plan_;
  std::vector<Leap> leaps_;
  std::vector<std::vector<Value>> latest_;
  std::vector<CellLines> cell_lines_;
  int lines_ = 0;
};

}  // namespace grundy::lines
