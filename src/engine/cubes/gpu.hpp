// A GPU as a machine of the value sweep: how its memory is shared out, and how its jobs are run.
#pragma once

#include "engine/cubes/device.hpp"
#include "engine/cubes/machine.hpp"

namespace grundy::cubes {

/// No result depends on these. They let a small table meet what only a large one would.
struct GpuLimits {
  Pile depth = max_pile;
  Pile pages = max_pile;
};

/// Throws InputError unless the device can be used.
void require_device(const Device& device);

/// It takes all the device's free memory, so a process has one at a time, and another waits.
/// Throws InputError if that memory is too little.
std::unique_ptr<Machine> gpu_machine(const Device& device, GpuLimits limits = {});

}  // namespace grundy::cubes
