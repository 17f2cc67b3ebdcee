// What the value sweep asks of a GPU. It lies in a module of its own, which is loaded on request.
#pragma once

#include "engine/cubes/schedule.hpp"

namespace grundy::cubes {

/// The pages of a GPU. Each is handed out once, and then again in the order of their return. That
/// needs no lock, as long as a job takes only pages that had come back before it began.
struct PageRing {
  struct Counts {
    Count taken, returned;
  };

  Page* pages;
  Count capacity;
  std::uint32_t* returned;  ///< It has 2 · capacity places, so none is written while it is read.
  Counts* counts;

  template <class Crew>
  GRUNDY_PORTABLE Page* take(Crew& crew) const {
    const Count n = crew.add(counts->taken, Count{1});
    return pages + (n < capacity ? n : returned[(n - capacity) % (2 * capacity)]);
  }
  template <class Crew>
  GRUNDY_PORTABLE void give_back(Crew& crew, const Page* page) const {
    returned[crew.add(counts->returned, Count{1}) % (2 * capacity)] =
        static_cast<std::uint32_t>(page - pages);
  }
};

/// A function that returns text has failed, and that is the reason.
struct Device {
  const char* (*open)(int& crews, std::size_t& free_bytes);
  /// Zeros, which only the device can reach.
  const char* (*allocate)(void*& memory, std::size_t bytes);
  void (*release)(void* memory);
  /// Starts a job, in which each of the slab's crews does its work() at each step.
  const char* (*start)(const Slab& slab, const PageRing& ring, Job job);
  /// Waits for the job, and copies to the device or from it.
  const char* (*copy)(void* to, const void* from, std::size_t bytes);
  /// Puts some pages side by side, all within the device.
  const char* (*gather)(Page* to, Page* const* pages, int count);
};

/// The module defines it.
extern "C" const Device grundy_device;

}  // namespace grundy::cubes
