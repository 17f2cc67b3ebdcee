#include "export/figures/automaton_figure.hpp"

#include <fmt/format.h>

#include <map>
#include <numbers>

#include "core/remedies.hpp"
#include "export/figures/graph_layout.hpp"
#include "export/figures/sheet.hpp"
#include "export/figures/tree_figure.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_drawn_states = 40, most_drawn_edges = 120;
constexpr Colour accepting_colour = pale_blue;
constexpr Pen arrow_pen{dark_grey, 0.6};
constexpr Lettering letter_lettering{.size = type_size - 1};

// In points.
constexpr double state_radius = 7.5;
constexpr double least_spacing = 46, most_spacing = 80;
constexpr double rim = 34;

// The letters that lead from one state to another. States count from 0, as in the text format.
using Arrows = std::map<std::pair<std::size_t, std::size_t>, std::string>;

Arrows arrows_of(const Automaton& automaton) {
  Arrows arrows;
  for (Automaton::State state = 1; state <= automaton.states(); ++state) {
    for (const auto [letter, to] : automaton.edges_of(state)) {
      std::string& label = arrows[{state - 1, to - 1}];
      if (!label.empty()) label += ", ";
      for (int track = 0; track < automaton.tracks; ++track)
        label += fmt::format("{:X}", automaton.digit(letter, track));
    }
  }
  return arrows;
}

Point on_page(PlanePoint point) { return {point.real(), point.imag()}; }

class AutomatonPainter {
 public:
  AutomatonPainter(Canvas& canvas, std::vector<PlanePoint> states)
      : canvas_(canvas), states_(std::move(states)), taken_(states_), bearings_(states_.size()) {}

  // Of two arrows between the same states, each bends to its own left.
  void arrow(std::size_t from, std::size_t to, bool has_return) {
    const PlanePoint a = states_[from], b = states_[to];
    std::vector<PlanePoint> best;
    double best_room = -1;
    for (const double bend : {0.0, 0.16, -0.16, 0.32, -0.32}) {
      if (has_return && bend <= 0) continue;
      const PlanePoint bow = (b - a) * PlanePoint(0, -bend);
      const std::vector<PlanePoint> path =
          curve(a, a + (b - a) / 3.0 + bow, b - (b - a) / 3.0 + bow, b);
      double room = 1.8 * state_radius;
      for (std::size_t other = 0; other < states_.size(); ++other) {
        for (const PlanePoint point : path) {
          if (other != from && other != to) room = std::min(room, std::abs(point - states_[other]));
        }
      }
      if (room <= best_room) continue;
      best = path;
      best_room = room;
    }
    draw_path(best);
    bearings_[from].push_back(std::arg(best.front() - a));
    bearings_[to].push_back(std::arg(best.back() - b));
  }

  void loop(std::size_t state) {
    const PlanePoint a = states_[state], out = free_direction(state) * 5.2 * state_radius;
    draw_path(curve(a, a + out * std::polar(1.0, 0.6), a + out * std::polar(1.0, -0.6), a));
  }

  void start_arrow() {
    const PlanePoint out = free_direction(0) * state_radius;
    draw_path({states_[0] + 3.0 * out, states_[0] + 2.0 * out, states_[0] + out});
  }

  // Labels an arrow, where it is furthest from all else. Arrows count from 0 as they were drawn.
  void label(std::size_t number, const std::string& text) {
    const std::vector<PlanePoint>& path = paths_[number];
    const double width = text_width(text, letter_lettering) + 2, height = letter_lettering.size;
    const auto room_at = [&](std::size_t i) {
      double room = 2.5 * state_radius;
      for (const PlanePoint other : taken_)
        room = std::min(room, std::abs(path[i] - other) - state_radius);
      for (const std::vector<PlanePoint>& other : paths_) {
        for (const PlanePoint point : other) {
          if (&other != &path) room = std::min(room, 1.5 * std::abs(path[i] - point));
        }
      }
      return room - 4 * std::abs(static_cast<double>(i) / static_cast<double>(path.size()) - 0.5);
    };
    std::size_t best = path.size() / 2;
    for (std::size_t i = path.size() / 5; i < path.size() - path.size() / 3; ++i) {
      if (room_at(i) > room_at(best)) best = i;
    }
    taken_.push_back(path[best]);
    canvas_.fill({path[best].real() - width / 2, path[best].imag() - height / 2, width, height},
                 white, 2);
    canvas_.text(on_page(path[best]), text, letter_lettering);
  }

  void state(std::size_t number, bool accepts) {
    const auto ring = [&](double radius, bool is_filled) {
      const Rectangle box{states_[number].real() - radius, states_[number].imag() - radius,
                          2 * radius, 2 * radius};
      if (is_filled) canvas_.fill(box, accepts ? accepting_colour : white, radius);
      canvas_.outline(box, arrow_pen, radius);
    };
    ring(state_radius, true);
    if (accepts) ring(state_radius - 1.4, false);
    canvas_.text(on_page(states_[number]), std::to_string(number), letter_lettering);
  }

 private:
  // A Bézier curve, without what lies within its two states.
  static std::vector<PlanePoint> curve(PlanePoint a, PlanePoint b, PlanePoint c, PlanePoint d) {
    constexpr int steps = 120;
    std::vector<PlanePoint> points;
    for (int i = 0; i <= steps; ++i) {
      const double t = static_cast<double>(i) / steps, s = 1 - t;
      const PlanePoint point = s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
      const bool is_outside = std::min(std::abs(point - a), std::abs(point - d)) >= state_radius;
      if (is_outside || std::abs(2 * i - steps) <= 2) points.push_back(point);
    }
    return points;
  }

  PlanePoint free_direction(std::size_t state) {
    constexpr int choices = 24;
    const auto room = [&](double bearing) {
      double least = std::numbers::pi;
      for (const double used : bearings_[state])
        least = std::min(least, std::abs(std::remainder(bearing - used, 2 * std::numbers::pi)));
      return least;
    };
    double best = -std::numbers::pi / 2;
    for (int i = 0; i < choices; ++i) {
      if (const double bearing = 2 * std::numbers::pi * i / choices; room(bearing) > room(best))
        best = bearing;
    }
    bearings_[state].insert(bearings_[state].end(), {best - 0.5, best + 0.5});
    return std::polar(1.0, best);
  }

  void draw_path(const std::vector<PlanePoint>& path) {
    constexpr double head_length = 4.5, head_angle = 0.35;
    std::vector<Point> points(path.size());
    std::ranges::transform(path, points.begin(), on_page);
    canvas_.path(points, arrow_pen);
    const PlanePoint tip = path.back();
    const auto behind = std::find_if(path.rbegin(), path.rend() - 1, [&](PlanePoint point) {
      return std::abs(point - tip) >= head_length;
    });
    const auto barb = [&](double angle) {
      return on_page(tip + std::polar(head_length, std::arg(*behind - tip) + angle));
    };
    canvas_.polygon(std::array{on_page(tip), barb(head_angle), barb(-head_angle)},
                    arrow_pen.colour);
    paths_.push_back(path);
  }

  Canvas& canvas_;
  std::vector<PlanePoint> states_;
  std::vector<PlanePoint> taken_;              // by states and labels
  std::vector<std::vector<double>> bearings_;  // by state: the directions that arrows have taken
  std::vector<std::vector<PlanePoint>> paths_;
};

}  // namespace

void draw_automaton(OutputFile& file, const FigureStyle& style, const Automaton& automaton) {
  if (automaton.states() == 0)
    throw InputError("no position has this value, so there is nothing to draw");
  if (automaton.states() > most_drawn_states || automaton.edges.size() > most_drawn_edges) {
    throw LimitError(
        fmt::format("the automaton has {} states and {} edges, and a figure takes {} and {}",
                    automaton.states(), automaton.edges.size(), most_drawn_states,
                    most_drawn_edges),
        adding("format", "dot"));
  }
  const Arrows arrows = arrows_of(automaton);
  std::vector<std::pair<std::size_t, std::size_t>> ends;
  for (const auto& [states, label] : arrows) ends.push_back(states);
  std::vector<PlanePoint> places = layout_of_graph(automaton.states(), ends);
  const auto [left, right] = std::ranges::minmax(places, {}, [](PlanePoint p) { return p.real(); });
  const auto [top, bottom] = std::ranges::minmax(places, {}, [](PlanePoint p) { return p.imag(); });
  const double across = (right - left).real(), down = (bottom - top).imag();
  const double spacing =
      std::clamp((style.width - 2 * rim) / std::max(across, 1.0), least_spacing, most_spacing);

  FigureStyle page = style;
  page.width = std::max(style.width, spacing * across + 2 * rim);
  Sheet sheet(page, spacing * down + 2 * rim, {{accepting_colour, "accepting state", false}});
  const PlanePoint middle((left + right).real() / 2, (top + bottom).imag() / 2);
  for (PlanePoint& place : places)
    place =
        spacing * (place - middle) + PlanePoint(sheet.body().centre().x, sheet.body().centre().y);

  AutomatonPainter painter(sheet.canvas(), places);
  std::ranges::stable_partition(ends,
                                [](const auto& states) { return states.first != states.second; });
  for (const auto& [from, to] : ends)
    from == to ? painter.loop(from) : painter.arrow(from, to, arrows.contains({to, from}));
  painter.start_arrow();
  for (std::size_t i = 0; i < ends.size(); ++i) painter.label(i, arrows.at(ends[i]));
  for (std::size_t state = 0; state < places.size(); ++state)
    painter.state(state, automaton.accepts[state + 1] != 0);
  sheet.canvas().write_to(file);
}

void write_automaton_dot(OutputFile& file, const FigureStyle& style, const Automaton& automaton) {
  file.write(
      fmt::format("digraph automaton {{\n  label=\"{}\";\n  labelloc=t;\n  rankdir=LR;\n"
                  "  node [shape=circle];\n  start [shape=none, label=\"\"];\n  start -> 0;\n",
                  dot_escaped(style.title)));
  for (Automaton::State state = 1; state <= automaton.states(); ++state) {
    if (automaton.accepts[state] != 0)
      file.write(fmt::format("  {} [shape=doublecircle];\n", state - 1));
  }
  for (const auto& [states, label] : arrows_of(automaton))
    file.write(fmt::format("  {} -> {} [label=\"{}\"];\n", states.first, states.second, label));
  file.write("}\n");
}

}  // namespace grundy
