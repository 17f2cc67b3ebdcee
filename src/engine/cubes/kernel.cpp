// The CPU as a machine of the value sweep. A crew is one thread. It solves the cubes of a step in
// batches, each cube in a vector lane of 32 bits, so that all lanes are always at the same cell.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "engine/cubes/machine.hpp"
#include "engine/pool.hpp"
#include "engine/vector_target.hpp"
#include "engine/word.hpp"

// Highway compiles the next part of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cubes/kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::cubes::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

struct Crew : PlainCrew {
  const Slab& slab;
  Pool<Page>::Share& pages;

  Page* take_page() { return pages.take(); }
  void give_back(Page* page) { pages.give_back(page); }
  void solve(Cube* list, int count);
};

#if HWY_TARGET == HWY_SCALAR

void Crew::solve(Cube* list, int count) {
  Tray tray{};
  for (int i = 0; i < count; ++i)
    solve_and_bury(slab, *this, PlainTeam(), tray, list[i], list[i].has_wanted_cells);
}

#else

// AVX-512 too has 8 lanes: on AMD's Zen 4, 16 are 5% slower.
constexpr int lanes = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 ? 8 : 4;

// The compiler's own vectors, since those of SVE have no operators and fit in no array.
using Word = Bits __attribute__((vector_size(lanes * sizeof(Bits))));
using SignedWord = int __attribute__((vector_size(sizeof(Word))));
using Vector = hn::Vec<hn::FixedTag<Bits, lanes>>;
constexpr hn::FixedTag<Bits, lanes> d;

HWY_INLINE Vector get(const Word& word) {
  return hn::Load(d, reinterpret_cast<const Bits*>(&word));
}
HWY_INLINE void put(Word& word, Vector v) { hn::Store(v, d, reinterpret_cast<Bits*>(&word)); }

// Block k of the vector, of 128 bits, is a quad of the cube 4k.
template <int n>
HWY_INLINE auto load_blocks(const Cube* cube, int face, int q) {
  const hn::FixedTag<Bits, n> tag;
  if constexpr (n == 4) {
    return hn::Load(tag, cube->face(face).quad[q].words);
  } else {
    return hn::Combine(tag, load_blocks<n / 2>(cube + n / 2, face, q),
                       load_blocks<n / 2>(cube, face, q));
  }
}

template <int n, class Blocks>
HWY_INLINE void store_blocks(Blocks blocks, const Cube* cube, int face, int q) {
  if constexpr (n == 4) {
    hn::Store(blocks, hn::FixedTag<Bits, n>(), cube->face(face).quad[q].words);
  } else {
    const hn::FixedTag<Bits, n / 2> half;
    store_blocks<n / 2>(hn::LowerHalf(half, blocks), cube, face, q);
    store_blocks<n / 2>(hn::UpperHalf(half, blocks), cube + n / 2, face, q);
  }
}

HWY_INLINE void zip(Vector& a, Vector& b) {
  const Vector lower = hn::InterleaveLower(d, a, b);
  b = hn::InterleaveUpper(d, a, b);
  a = lower;
}

// Transposes the 4 × 4 matrix in each block.
HWY_INLINE void transpose(Vector& v0, Vector& v1, Vector& v2, Vector& v3) {
  zip(v0, v2), zip(v1, v3);
  zip(v0, v1), zip(v2, v3);
}

// The lanes of solve_rows.
struct Batch {
  static constexpr int first_column = 0;

  Crew& crew;
  const Cube* cubes;
  Watch* watches;
  Bits watched;                   // the lanes that have a watch
  Word left[faces_of_cube] = {};  // the union of each face's words

  void load(int face, int q, Quad<Word>& to) const {
    Vector v0 = load_blocks<lanes>(cubes, face, q), v1 = load_blocks<lanes>(cubes + 1, face, q);
    Vector v2 = load_blocks<lanes>(cubes + 2, face, q), v3 = load_blocks<lanes>(cubes + 3, face, q);
    transpose(v0, v1, v2, v3);
    put(to.words[0], v0), put(to.words[1], v1), put(to.words[2], v2), put(to.words[3], v3);
    if (face != of_rows) return;
    // Meanwhile the faces of the next batch are fetched, a few at a time.
    for (int i = q * lanes / quads; i < (q + 1) * lanes / quads; ++i) {
      for (int name = 0; name < faces_of_cube; ++name) {
        const Face& coming = cubes[lanes + i].face(name);
        hwy::Prefetch(&coming), hwy::Prefetch(&coming.quad[quads / 2]);
      }
    }
  }

  void store(int face, int q, const Quad<Word>& from) {
    left[face] |= from.words[0] | from.words[1] | from.words[2] | from.words[3];
    Vector v0 = get(from.words[0]), v1 = get(from.words[1]);
    Vector v2 = get(from.words[2]), v3 = get(from.words[3]);
    transpose(v0, v1, v2, v3);
    store_blocks<lanes>(v0, cubes, face, q), store_blocks<lanes>(v1, cubes + 1, face, q);
    store_blocks<lanes>(v2, cubes + 2, face, q), store_blocks<lanes>(v3, cubes + 3, face, q);
  }

  // An open cell adds −1 to `free`, which clears its least value and no other.
  static void take(Word& flags, Word& free) {
    free &= ~(free + Word(SignedWord(flags) >> 31));
    Word has_taken;
    put(has_taken, hn::Min(get(free), hn::Set(d, 1)));
    flags += flags + has_taken;
  }

  HWY_NOINLINE void see(int row, const Taken<Word>& all) {
    for (Bits rest = watched; rest != 0; rest &= rest - 1) {
      const int lane = lowest_of(rest);
      Taken<Bits> taken{all.values[lane], {}};
      for (int k = 0; k < bits_of_side; ++k) taken.planes[k] = all.planes[k][lane];
      watches[lane].see(crew.slab, crew, row, taken);
    }
  }
};

// Returns the faces that it leaves empty: a byte for each kind, with a bit for each lane.
template <bool is_watched>
HWY_NOINLINE HWY_FLATTEN Count solve_batch(Crew& crew, const Cube* cubes, Watch* watches,
                                           Bits watched) {
  Batch batch{crew, cubes, watches, watched};
  Quad<Word> columns[quads], diagonals[quads];
  GRUNDY_ROLLED
  for (int q = 0; q < quads; ++q)
    batch.load(of_columns, q, columns[q]), batch.load(of_upper, q, diagonals[q]);
  GRUNDY_ROLLED
  for (int q = 0; q < quads; ++q) solve_rows<is_watched>(batch, columns, diagonals, q);
  GRUNDY_ROLLED
  for (int q = 0; q < quads; ++q)
    batch.store(of_columns, q, columns[q]), batch.store(of_lower, q, diagonals[q]);
  Count empty = 0;
  for (int face = 0; face < faces_of_cube; ++face) {
    std::uint8_t mask[8] = {};
    hn::StoreMaskBits(d, hn::Eq(get(batch.left[face]), hn::Zero(d)), mask);
    empty |= Count{mask[0]} << 8 * face;
  }
  return empty;
}

void Crew::solve(Cube* list, int count) {
  if (count == 0) return;
  Face idle[2] = {};  // They fill the last batch, and the one that it fetches. They never change.
  std::fill_n(list + count, 2 * lanes - 1, Cube{{idle, idle, idle, idle}, 0, 0, 0, false});
  Watch watches[lanes];
  for (const Cube* batch = list; count > 0; batch += lanes, count -= lanes) {
    Bits watched = 0;
    for (int i = 0; i < lanes; ++i) watched |= Bits{batch[i].has_wanted_cells} << i;
    for_each_bit(watched, [&](int i) { watches[i] = Watch(slab, batch[i]); });
    const Count empty =
        (watched != 0 ? solve_batch<true> : solve_batch<false>)(*this, batch, watches, watched);
    const Count busy = Count{0x0101010101} * ((1U << std::min(count, lanes)) - 1);
    for_each_bit(empty & busy, [&](unsigned bit) { bury(slab, *this, batch[bit % 8], bit / 8); });
  }
}

#endif

}  // namespace

HWY_FLATTEN void run_job(const Slab& given, Job job, Pool<Page>::Share& pages) {
  const Slab slab = given;  // The compiler then knows that no store changes it.
  Crew crew{{}, slab, pages};
  for (int time = job.first; time < job.end; ++time) work(slab, crew, job.kind, time);
}

}  // namespace grundy::cubes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::cubes {
namespace {

HWY_EXPORT(run_job);

class Cpu final : public Machine {
 public:
  Cpu(int workers, double memory_budget)
      : arena_(memory_budget), shares_(workers, Pool<Page>::Share(pool_)) {}

  std::vector<Page> read_pages(const std::vector<Page*>& pages) override {
    std::vector<Page> copies(pages.size());
    std::ranges::transform(pages, copies.begin(), [](const Page* page) { return *page; });
    return copies;
  }
  std::vector<Page*> add_pages(const std::vector<Page>& pages) override {
    std::vector<Page*> places(pages.size());
    for (std::size_t i = 0; i < pages.size(); ++i) *(places[i] = shares_.front().take()) = pages[i];
    return places;
  }
  void shape(Slab& slab, double /*bytes_per_layer*/) override {
    slab.crews = 1;
    slab.depth = cpu_layers;
  }
  int stride() const override { return epoch; }
  Tally run(const Slab& slab, Job job, int worker) override {
    GRUNDY_DISPATCH(run_job)(slab, job, shares_[worker]);
    return *slab.tally;
  }

 private:
  // Most of the room in the lists is never touched, and from calloc it then takes no memory.
  void* allocate(std::size_t bytes) override {
    std::size_t room = bytes + 2 * sizeof(Face);
    void* memory = memory_.emplace_back(std::calloc(room, 1), std::free).get();
    if (memory == nullptr) throw std::bad_alloc();
    return std::align(alignof(Face), bytes, memory, room);
  }
  void copy(void* to, const void* from, std::size_t bytes) const override {
    std::memcpy(to, from, bytes);
  }

  Arena arena_;
  Pool<Page> pool_{arena_};
  std::vector<Pool<Page>::Share> shares_;
  std::vector<std::unique_ptr<void, void (*)(void*)>> memory_;
};

}  // namespace

std::unique_ptr<Machine> cpu_machine(int workers, double memory_budget) {
  return std::make_unique<Cpu>(workers, memory_budget);
}

}  // namespace grundy::cubes
#endif
