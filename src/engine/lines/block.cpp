#include "engine/lines/block.hpp"

#include <bit>
#include <utility>

namespace grundy::lines {

BlockAccess::BlockAccess(BlockMemory& memory) : pages_(memory.pages), volumes_(memory.volumes) {
  spent_volume_.spent_pages = all_spent;
  spent_volume_.entries.fill({.spent_chunks = all_spent});
}

Volume& BlockAccess::find_volume(Block& block, Pile number) {
  if (number < block.spent_volumes) return spent_volume_;
  Volume** link = &block.volumes;
  while (*link != nullptr && (*link)->number < number) link = &(*link)->next;
  if (*link == nullptr || (*link)->number > number) {
    Volume* const added = volumes_.take();
    added->number = number;
    added->next = std::exchange(*link, added);
  }
  return **link;
}

Page& BlockAccess::missing_page(Volume& volume, int number) {
  if (volume.entries[number].spent_chunks == all_spent) return spent_page_;
  Page& page = *(volume.entries[number].page = pages_.take());
  for (Chunk& untouched : page.chunks) untouched.free.fill(~Word{0});
  volume.used_pages |= Bitmap{1} << number;
  return page;
}

void BlockAccess::drop_page(Volume::Entry& entry) {
  if (entry.page != nullptr) pages_.give_back(std::exchange(entry.page, nullptr));
}

// The volume goes back to the pool as new, at a cost in proportion to its use.
void BlockAccess::drop_first_volume(Block& block) {
  Volume& volume = *block.volumes;
  for (; volume.used_pages != 0; volume.used_pages &= volume.used_pages - 1) {
    Volume::Entry& entry = volume.entries[std::countr_zero(volume.used_pages)];
    drop_page(entry);
    entry.spent_chunks = 0;
  }
  volume.spent_pages = 0;
  block.volumes = volume.next;
  volumes_.give_back(&volume);
}

void BlockAccess::drop_spent(Block& block) {
  while (block.volumes != nullptr && block.volumes->number == block.spent_volumes &&
         block.volumes->spent_pages == all_spent) {
    drop_first_volume(block);
    ++block.spent_volumes;
  }
}

void BlockAccess::remove(Block& block, int line, Value value) {
  const auto number = static_cast<int>(value / page_values % volume_pages);
  const auto chunk = static_cast<int>(value / word_values % page_chunks);
  const Word bit = Word{1} << value % word_values;
  Volume& its_volume = volume(block, value / volume_values);
  auto& free = page(its_volume, number).chunks[chunk].free;
  if ((free[line] & bit) == 0) return;
  free[line] ^= bit;
  if (free[line] == 0 && free == Chunk{}.free) mark_spent(its_volume, number, chunk);
}

void BlockAccess::clear(Block& block) {
  while (block.volumes != nullptr) drop_first_volume(block);
  block.spent_volumes = 0;
}

}  // namespace grundy::lines
