#include "analysis/positions/mirror_images.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace grundy {

bool contains(const LargeRows& region, const LargePiles& piles) {
  const auto holds = [](const LargeRange& side, const Integer& pile) {
    return side.first <= pile && pile <= side.last;
  };
  return holds(region.rows, piles[0]) && (!region.columns || holds(*region.columns, piles[1]));
}

Integer MirrorImages::pass_on(const ListedPosition& position) {
  pass_on_images(&position.piles);
  sink_({next_number_, position.piles, position.status});
  return next_number_++;
}

void MirrorImages::add_image_of(const ListedPosition& position,
                                const std::optional<Integer>& number) {
  constexpr double bytes_per_image = 256;
  for (LargePiles image = position.piles; std::ranges::next_permutation(image).found;) {
    waiting_.try_emplace(image, Image{number, position.status});
    if (bytes_per_image * static_cast<double>(waiting_.size()) > memory_budget_)
      throw past_memory("sorting the mirror images", memory_budget_);
  }
}

void MirrorImages::pass_on_images(const LargePiles* before) {
  while (!waiting_.empty() && (before == nullptr || waiting_.begin()->first < *before)) {
    const auto next = waiting_.extract(waiting_.begin());
    const auto& [number, status] = next.mapped();
    sink_({number ? *number : next_number_++, next.key(), status});
    run_.check_interrupt();
  }
}

}  // namespace grundy
