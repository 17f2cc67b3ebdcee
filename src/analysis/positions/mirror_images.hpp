// Of a symmetric game, the oracle lists only the positions whose piles are in order. This puts
// their mirror images into the list where they are wanted, and keeps it in order.
#pragma once

#include <map>
#include <optional>

#include "core/run.hpp"
#include "games/theorems.hpp"
#include "grundy/positions.hpp"

namespace grundy {

bool contains(const LargeRows& region, const LargePiles& piles);

class MirrorImages {
 public:
  /// It numbers the positions anew from 0.
  MirrorImages(PositionSink sink, const Run& run) : sink_(std::move(sink)), run_(run) {}

  /// Takes the next position in order, and gives its number.
  Integer pass_on(const ListedPosition& position);

  /// Adds the images of such a position, when the list comes to them. Without a number, each gets
  /// its own.
  void add_image_of(const ListedPosition& position, const std::optional<Integer>& number = {});

  /// At the end of the list: hands over the images that are left.
  void finish() { pass_on_images(nullptr); }

 private:
  struct Image {
    std::optional<Integer> number;
    Status status;
  };

  void pass_on_images(const LargePiles* before);

  PositionSink sink_;
  const Run& run_;
  double memory_budget_ = run_.memory_budget();
  std::map<LargePiles, Image> waiting_;
  Integer next_number_;
};

}  // namespace grundy
