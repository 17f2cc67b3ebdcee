// Finds and loads the module for a GPU, and checks the device before it is trusted.
#pragma once

#include "engine/cubes/machine.hpp"

namespace grundy {

/// Throws InputError unless there is a module, a driver and a device.
void require_gpu();

/// The first call in a process holds the device against the line sweep, and throws InputError if
/// they differ.
std::unique_ptr<cubes::Machine> checked_gpu();

}  // namespace grundy
