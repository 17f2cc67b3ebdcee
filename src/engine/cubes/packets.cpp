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

// Calls visit(face) for each open square on page number `i` of a group.
template <class Visitor>
void for_each_open(const Group& group, int i, Page& page, const Visitor& visit) {
  for (Bits rest = on_page(group.open, i); rest != 0; rest &= rest - 1)
    visit(page.faces[lowest_of(rest) % page_squares]);
}

std::vector<Group> groups_of(const Board& board, int band, const Machine& machine) {
  const int first = 2 * side * band;
  return machine.read(board.groups + board.number_of(band, first), board.end_of(band) - first);
}

}  // namespace

void save_board(const Board& board, const PacketSink& put, Machine& machine) {
  for (int band = board.first_band(); band <= board.last_band(); ++band) {
    const std::vector<Group> groups = groups_of(board, band, machine);
    std::vector<Page*> places;
    for (const Group& group : groups) {
      for (int i = 0; i < group_pages; ++i) {
        if (on_page(group.open, i) != 0 && group.pages[i] != nullptr)
          places.push_back(group.pages[i]);
      }
    }
    std::vector<Page> pages = machine.read_pages(places);
    auto page = pages.begin();
    std::string packet;
    for (const Group& group : groups) {
      pack(packet, group.open);
      for (int i = 0; i < group_pages; ++i) {
        if (on_page(group.open, i) == 0) continue;
        pack(packet, group.pages[i] != nullptr);
        if (group.pages[i] != nullptr)
          for_each_open(group, i, *page++, [&](Face& face) { pack_face(packet, face); });
      }
    }
    put(packet);
  }
}

Pile load_board(const Board& board, const PacketSource& get, Machine& machine) {
  const PlainCrew crew;
  std::vector<Bits> is_open = machine.read(board.open_groups, board.group_count() / side);
  Pile open_groups = 0;
  for (int band = board.first_band(); band <= board.last_band(); ++band) {
    Unpacker packet(get());
    const Pile first = board.number_of(band, 2 * side * band);
    std::vector<Group> groups = groups_of(board, band, machine);
    std::vector<Page> pages;
    std::vector<Page**> owners;
    for (Pile number = first; Group & group : groups) {
      packet(group.open);
      if (group.open == 0) clear_bit(crew, is_open.data(), number);
      open_groups += group.open != 0 ? 1 : 0;
      ++number;
      for (int i = 0; i < group_pages; ++i) {
        bool is_started = false;
        if (on_page(group.open, i) != 0) packet(is_started);
        if (!is_started) continue;
        owners.push_back(&group.pages[i]);
        for_each_open(group, i, pages.emplace_back(),
                      [&](Face& face) { unpack_face(packet, face); });
      }
    }
    for (auto owner = owners.begin(); Page* const place : machine.add_pages(pages))
      **owner++ = place;
    machine.write(board.groups + first, groups);
  }
  machine.write(board.open_groups, is_open);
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
