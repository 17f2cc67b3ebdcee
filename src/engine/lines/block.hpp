// A *block* is 16 neighbouring lines of one ray, and holds the values that they still allow.
//
// Its chunks (square.hpp) come in *pages* of 64, and its pages in *volumes* of 64. A page takes
// memory only from its first use until all of its chunks are spent.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "engine/lines/square.hpp"
#include "engine/pool.hpp"

namespace grundy::lines {

constexpr int page_chunks = 64;
constexpr int volume_pages = 64;
constexpr Pile volume_chunks = Pile{volume_pages} * page_chunks;
constexpr Pile page_values = Pile{page_chunks} * word_values;
constexpr Pile volume_values = volume_pages * page_values;
constexpr Pile all_volumes = std::numeric_limits<Pile>::max();

/// A set of the chunks of a page, or of the pages of a volume.
using Bitmap = std::uint64_t;
constexpr Bitmap all_spent = ~Bitmap{0};

struct Page {
  std::array<Chunk, page_chunks> chunks;
  Chunk padding;  ///< Keeps the same chunk of different pages out of one set of the cache.
};

/// A block's state for a long run of values. Two levels of bitmaps lead past the spent chunks.
struct alignas(Chunk) Volume {
  struct Entry {
    Bitmap spent_chunks = 0;
    Page* page = nullptr;
  };

  Pile number = 0;
  Volume* next = nullptr;
  Bitmap spent_pages = 0;
  Bitmap used_pages = 0;
  std::array<Entry, volume_pages> entries{};
};

struct Block {
  Volume* volumes = nullptr;  ///< A list, in order, of those in use.
  Pile spent_volumes = 0;     ///< So many of the first are spent, and no longer in the list.
};

/// The memory of all the blocks of a sweep.
struct BlockMemory {
  explicit BlockMemory(double budget) : arena(budget) {}

  Arena arena;
  Pool<Page> pages{arena};
  Pool<Volume> volumes{arena};
};

/// One thread's access to blocks. No two threads use a block at the same time.
class BlockAccess {
 public:
  explicit BlockAccess(BlockMemory& memory);

  /// The first volume that is not wholly spent.
  Pile first_open_volume(Block& block) {
    if (block.volumes != nullptr && block.volumes->spent_pages == all_spent) drop_spent(block);
    return block.spent_volumes;
  }

  Volume& volume(Block& block, Pile number) {
    const bool is_first = block.volumes != nullptr && block.volumes->number == number;
    return is_first ? *block.volumes : find_volume(block, number);
  }

  Page& page(Volume& volume, int number) {
    Page* const page = volume.entries[number].page;
    return page != nullptr ? *page : missing_page(volume, number);
  }

  /// Stands for any spent page. Whoever writes to it must leave it spent.
  Page& spent_page() { return spent_page_; }

  /// Returns whether the whole page is now spent, and gone.
  bool mark_spent(Volume& volume, int page, int chunk) {
    Volume::Entry& entry = volume.entries[page];
    entry.spent_chunks |= Bitmap{1} << chunk;
    if (entry.spent_chunks != all_spent) return false;
    volume.spent_pages |= Bitmap{1} << page;
    drop_page(entry);
    return true;
  }

  /// Takes one value from one of the lines.
  void remove(Block& block, int line, Value value);

  /// Makes the block as new, once its lines have left the table.
  void clear(Block& block);

 private:
  Volume& find_volume(Block& block, Pile number);
  Page& missing_page(Volume& volume, int number);
  void drop_page(Volume::Entry& entry);
  void drop_first_volume(Block& block);
  void drop_spent(Block& block);

  Page spent_page_{};
  Volume spent_volume_;
  Pool<Page>::Share pages_;
  Pool<Volume>::Share volumes_;
};

}  // namespace grundy::lines
