// A chart as source for pgfplots. The coordinates are the true ones, so that an author can add to
// it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/remedies.hpp"
#include "export/figures/chart.hpp"
#include "export/latex_table.hpp"

namespace grundy {
namespace {

// TeX holds a whole picture in a memory of fixed size.
constexpr std::size_t most_points = 5000;
// Pgfplots computes with about five digits, so an axis must span this share of its largest number.
constexpr double least_span = 1e-3;

// In points: what the labels take of the width.
constexpr double tex_label_room = 65;
constexpr double tex_shape = 0.62;

std::string tex_colour(Colour colour) {
  return fmt::format("{{rgb,255:red,{};green,{};blue,{}}}", colour >> 16, colour >> 8 & 255,
                     colour & 255);
}

// A logarithmic scale goes by log(1 + value), so there every number is 1 too large.
std::string axis_options(char axis, const Scale& scale, const std::optional<std::string>& label,
                         double length) {
  constexpr double tex_tick_pitch = 40;
  if (scale.most - scale.least < least_span * std::max(scale.most, -scale.least))
    throw LimitError("TeX's arithmetic is too coarse for so narrow an axis",
                     adding("format", "pdf"));
  const double lift = scale.logarithmic ? 1 : 0;
  const std::string options =
      fmt::format("    {0}label={{{1}}}, {0}min={2:.9g}, {0}max={3:.9g}, ", axis,
                  label ? tex_paragraph(*label).source : tex_formula(scale.label),
                  scale.least + lift, scale.most + lift);
  std::vector<double> places;
  std::vector<std::string> names;
  for (const Tick& tick : scale.ticks(std::max(4, static_cast<int>(length / tex_tick_pitch) + 1))) {
    places.push_back(tick.value + lift);
    names.push_back(tex_paragraph(tick.label).source);
  }
  return fmt::format("{1}{2}\n    {0}tick={{{3:.9g}}},\n    {0}ticklabels={{{4}}},\n", axis,
                     options,
                     scale.logarithmic ? "ymode=log, % each height is drawn at 1 + its value" : "",
                     fmt::join(places, ","), fmt::join(names, ","));
}

// One plot, and its entry in the legend if it has a label.
std::string plot(const std::string& label, const std::string& options, const std::string& data) {
  return fmt::format("  \\addplot[{}{}]\n    {};\n{}", options,
                     label.empty() ? ", forget plot" : "", data,
                     label.empty() ? "" : "  \\addlegendentry{" + tex_formula(label) + "}\n");
}

std::string series_plot(const Series& series, double radius, bool is_logarithmic) {
  constexpr std::array marks{"", "square", "triangle", "diamond"};
  const Marker marker = marker_of(series, radius);
  const std::string shape = marks.at(static_cast<std::size_t>(marker.shape));
  std::string data = is_logarithmic ? "table[row sep=\\\\, y expr=1+\\thisrowno{1}] {\n"
                                    : "table[row sep=\\\\] {\n";
  for (const auto [x, y] : series.cloud.points())
    data += fmt::format("      {:.13g} {:.13g} \\\\\n", x, y);
  return plot(series.label,
              fmt::format("only marks, mark={}, mark size={:.2}pt, color={}",
                          !marker.hollow  ? shape + '*'
                          : shape.empty() ? "o"
                                          : shape,
                          0.75 * radius, tex_colour(marker.colour)),
              data + "    }");
}

}  // namespace

void write_pgfplots(OutputFile& file, const Document& document, const FigureStyle& style,
                    Chart chart) {
  const FrameSpec spec = fit_frame(chart, style);
  const Scale &across = spec.across, &up = *spec.up;
  std::size_t points = 0;
  for (const Series& series : chart.series) points += series.cloud.points().size();
  if (points > most_points) {
    throw LimitError(
        fmt::format("TeX can draw {} points, and this chart has {}", most_points, points),
        adding("format", "pdf"));
  }
  const double shape =
      spec.equal_units ? std::clamp((up.most - up.least) / (across.most - across.least), 0.25, 2.0)
                       : tex_shape;
  const double width = (style.width - tex_label_room) / std::max(shape, 1.0),
               height = width * shape;
  std::string body = fmt::format(
      "\\begin{{tikzpicture}}\n  \\begin{{axis}}[\n"
      "    scale only axis, width={:.0f}pt, height={:.0f}pt, axis on top, font=\\footnotesize,\n"
      "    scaled ticks=false, tick pos=left, tick align=outside, legend cell align=left,\n"
      "    legend style={{at={{(0.5,1)}}, anchor=south, yshift=2pt, draw=none, column "
      "sep=3pt}},\n{}{}  ]\n",
      width, height, axis_options('x', across, style.x_label, 0.7 * width),
      axis_options('y', up, style.y_label, 1.4 * height));
  for (const Stretch& stretch : chart.stretches) {
    const auto within = [&](double x) { return std::clamp(x, across.least, across.most); };
    body += plot(stretch.label, "area legend, draw=none, fill=" + tex_colour(stretch.colour),
                 fmt::format("coordinates {{({0:.9g},{2:.9g}) ({1:.9g},{2:.9g}) ({1:.9g},{3:.9g}) "
                             "({0:.9g},{3:.9g})}}",
                             within(stretch.from), within(stretch.to), up.least, up.most));
  }
  for (const Guide& guide : chart.guides) {
    const auto ends = visible_part(guide, spec);
    if (!ends) continue;
    body += plot(guide.label,
                 (guide.pen.dashed ? "dashed, color=" : "color=") + tex_colour(guide.pen.colour),
                 fmt::format("coordinates {{({:.9g},{:.9g}) ({:.9g},{:.9g})}}", ends->first.x,
                             ends->first.y, ends->second.x, ends->second.y));
  }
  for (const Series& series : chart.series) {
    if (!series.cloud.points().empty())
      body += series_plot(series, marker_radius(chart, width * height), up.logarithmic);
  }
  body += "  \\end{axis}\n\\end{tikzpicture}%\n";
  if (!document.bare) {
    body = fmt::format("\\begin{{figure}}[htbp]\n\\centering\n{}{}\\end{{figure}}\n", body,
                       caption_lines(document, caption_of(document, style.title)));
  }
  file.write(latex_start(document, "\\usepackage{pgfplots} \\pgfplotsset{compat=1.16}") + body +
             latex_end(document));
}

}  // namespace grundy
