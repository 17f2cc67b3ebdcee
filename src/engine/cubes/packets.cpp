#include "engine/cubes/packets.hpp"

namespace grundy::cubes {
namespace {

// Most faces are empty or full, and those take one byte.
enum class Filling : std::uint8_t { empty, full, mixed };

void pack_face(std::string& packet, Face& face) {
  Bits any = 0, all = all_bits;
  for (int i = 0; i < side; ++i) any |= face[i], all &= face[i];
  pack(packet, any == 0 ? Filling::empty : all == all_bits ? Filling::full : Filling::mixed);
  if (any != 0 && all != all_bits) pack(packet, face);
}

// Returns whether the face is live.
bool unpack_face(Unpacker& packet, Face& face) {
  Filling filling{};
  packet(filling);
  filling == Filling::mixed ? packet(face) : fill(face, filling == Filling::full ? all_bits : 0);
  return filling != Filling::empty;
}

// Calls visit(face) for each open square of a page.
template <class Visitor>
void for_each_open(const Group& group, int page, const Visitor& visit) {
  for (Bits rest = on_page(group.open, page); rest != 0; rest &= rest - 1)
    visit(group.pages[page]->faces[lowest_of(rest) % page_squares]);
}

}  // namespace

void save_board(const Board& board, const PacketSink& put) {
  for (int band = board.first_band(); band <= board.last_band(); ++band) {
    std::string packet;
    for (int sum = 2 * side * band; sum < board.end_of(band); ++sum) {
      const Group& group = board.groups[board.number_of(band, sum)];
      pack(packet, group.open);
      for (int page = 0; page < group_pages; ++page) {
        if (on_page(group.open, page) == 0) continue;
        pack(packet, group.pages[page] != nullptr);
        if (group.pages[page] != nullptr)
          for_each_open(group, page, [&](Face& face) { pack_face(packet, face); });
      }
    }
    put(packet);
  }
}

Pile load_board(const Board& board, const PacketSource& get, Machine& machine) {
  const PlainCrew crew;
  Pile open_groups = 0;
  for (int band = board.first_band(); band <= board.last_band(); ++band) {
    Unpacker packet(get());
    for (int sum = 2 * side * band; sum < board.end_of(band); ++sum) {
      const Pile number = board.number_of(band, sum);
      Group& group = board.groups[number];
      packet(group.open);
      if (group.open == 0) clear_bit(crew, board.open_groups, number);
      open_groups += group.open != 0 ? 1 : 0;
      for (int page = 0; page < group_pages; ++page) {
        bool is_started = false;
        if (on_page(group.open, page) != 0) packet(is_started);
        if (!is_started) continue;
        group.pages[page] = machine.take_page();
        for_each_open(group, page, [&](Face& face) { unpack_face(packet, face); });
      }
    }
  }
  return open_groups;
}

// From row x on, only the columns from x on and as many diagonals are still met.
void send_lines(const Slab& slab, const PacketSink& put) {
  const int x = slab.board.last_row + 1;
  for (int layer = 0; layer < slab.layers(); ++layer) {
    std::string packet;
    for (int y = x; y < slab.board.columns; ++y) {
      pack_face(packet, slab.straight(layer)[y]);
      pack_face(packet, slab.diagonals(layer)[y - x + 1]);
    }
    put(packet);
  }
}

void receive_lines(const Slab& slab, const PacketSource& get) {
  const int x = slab.board.first_row;
  const PlainCrew crew;
  for (int layer = 0; layer < slab.layers(); ++layer) {
    Unpacker packet(get());
    for (int y = x; y < slab.board.columns; ++y) {
      if (!unpack_face(packet, slab.straight(layer)[y])) bury_straight(slab, crew, layer, y);
      if (!unpack_face(packet, slab.diagonals(layer)[y - x + 1]))
        bury_diagonals(slab, crew, layer, y - x + 1);
    }
  }
}

}  // namespace grundy::cubes
