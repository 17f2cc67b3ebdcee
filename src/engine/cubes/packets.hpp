// The state of a value sweep as packets, for a checkpoint or for another process. They are the same
// on any machine.
#pragma once

#include "core/packet.hpp"
#include "engine/cubes/machine.hpp"

namespace grundy::cubes {

/// One packet for each band.
void save_board(const Board& board, const PacketSink& put, Machine& machine);
/// Into a board that has no pages yet. Returns how many of its groups are open.
Pile load_board(const Board& board, const PacketSource& get, Machine& machine);

/// The lines that go on below a strip, and those that come from above: a packet for each layer.
void send_lines(const Slab& slab, const PacketSink& put);
void receive_lines(const Slab& slab, const PacketSource& get);

}  // namespace grundy::cubes
