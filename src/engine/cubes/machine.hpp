// What holds the state of a value sweep and carries out its schedule: the CPU, or a GPU.
#pragma once

#include <memory>
#include <vector>

#include "core/run.hpp"
#include "engine/cubes/schedule.hpp"

namespace grundy::cubes {

/// The layers of a slab on a CPU. More would fill the vector lanes better, but take more memory.
constexpr int cpu_layers = 24;
constexpr Pile slab_values = Pile{cpu_layers} * side;

/// The part of a crew that needs only one thread and plain arithmetic.
struct PlainCrew {
  int number = 0, leads = 0, cubes = 0;

  template <class F>
  static void each(int n, int m, const F& f) {
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < m; ++j) f(i, j);
    }
  }
  template <class T>
  static T add(T& count, T more) {
    return std::exchange(count, count + more);
  }
  static Bits clear(Bits& word, Bits bits) { return word &= ~bits; }
};

/// A team of one thread. It takes the last member first, so that none can rely on its neighbour.
struct PlainTeam {
  static constexpr int held = team_size;

  template <class F>
  static void each(const F& f) {
    for (int member = team_size; member-- > 0;) f(member);
  }
};

class Machine {
 public:
  virtual ~Machine() = default;

  /// The memory lasts as long as the machine. That of a GPU is out of the caller's reach, so it
  /// is read and written by the functions below, between jobs.
  template <class T>
  T* zeros(Pile count) {
    return static_cast<T*>(allocate(count * sizeof(T)));
  }
  template <class T>
  std::vector<T> read(const T* from, Pile count) const {
    std::vector<T> items(count);
    if (count > 0) copy(items.data(), from, count * sizeof(T));
    return items;
  }
  template <class T>
  T* write(T* to, const std::vector<T>& items) {
    if (!items.empty()) copy(to, items.data(), items.size() * sizeof(T));
    return to;
  }
  template <class T>
  T* copy_of(const std::vector<T>& items) {
    return write(zeros<T>(std::ssize(items)), items);
  }
  virtual std::vector<Page> read_pages(const std::vector<Page*>& pages) = 0;
  /// For a board that is being loaded. Returns where the pages now lie.
  virtual std::vector<Page*> add_pages(const std::vector<Page>& pages) = 0;

  /// Sets the slab's crews and depth, if each layer takes so many bytes.
  virtual void shape(Slab& slab, double bytes_per_layer) = 0;
  /// The steps that a job of sweeping should have: a multiple of `epoch`.
  virtual int stride() const = 0;
  /// Each worker has a slab of its own. Returns the slab's tally.
  virtual Tally run(const Slab& slab, Job job, int worker) = 0;

 private:
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) const = 0;
};

/// The pages of open cells may take up to `memory_budget` bytes.
std::unique_ptr<Machine> cpu_machine(int workers, double memory_budget);

}  // namespace grundy::cubes
