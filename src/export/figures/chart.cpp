#include "export/figures/chart.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "grundy/error.hpp"

namespace grundy {
namespace {

// Thinning leaves at most grid_side² points, which is about half of the most that are held.
constexpr std::size_t grid_side = 1024;
constexpr std::size_t most_points_held = 2 * grid_side * grid_side;

constexpr double axis_margin = 0.03;

// In points.
constexpr double largest_radius = 2;
constexpr double smallest_radius = 0.45;
constexpr double narrowest_stretch = 1;

constexpr std::size_t shapes = 4;

// Keeps the first point in each cell of a grid over the rectangle.
void thin(std::vector<Point>& points, Point least, Point most) {
  const auto step = [](double value, double low, double high) {
    return high > low ? static_cast<std::size_t>((value - low) / (high - low) * (grid_side - 1))
                      : 0;
  };
  std::vector<bool> taken(grid_side * grid_side);
  std::erase_if(points, [&](Point point) {
    auto cell = taken[step(point.x, least.x, most.x) * grid_side + step(point.y, least.y, most.y)];
    const bool was_taken = cell;
    cell = true;
    return was_taken;
  });
}

void include(Scale& scale, double least, double most) {
  scale.least = std::min(scale.least, least);
  scale.most = std::max(scale.most, most);
}

Legend legend_of(const Chart& chart) {
  Legend legend;
  for (const Series& series : chart.series)
    legend.push_back({marker_of(series, largest_radius), series.label});
  for (const Stretch& stretch : chart.stretches) legend.push_back({stretch.colour, stretch.label});
  for (const Guide& guide : chart.guides) legend.push_back({guide.pen, guide.label});
  std::erase_if(legend, [](const LegendEntry& entry) { return entry.label.empty(); });
  return legend;
}

Scale shown(Scale scale, const std::optional<AxisRange>& range) {
  if (!range) return scale.padded(axis_margin);
  if (scale.logarithmic && range->least < 0)
    throw InputError("a logarithmic axis cannot start below 0");
  scale.least = range->least;
  scale.most = range->most;
  scale.integers = scale.integers && range->most - range->least >= 2;
  return scale;
}

bool is_within(const std::optional<AxisRange>& range, double value) {
  return !range || (range->least <= value && value <= range->most);
}

void crop(Chart& chart, const FigureStyle& style) {
  for (Series& series : chart.series) {
    PointCloud kept;
    for (const Point point : series.cloud.points()) {
      if (is_within(style.x_range, point.x) && is_within(style.y_range, point.y)) kept.add(point);
    }
    series.cloud = std::move(kept);
  }
}

void draw_stretch(Frame& frame, const Stretch& stretch) {
  const auto across = [&](double x) {
    return std::clamp(frame.place({x, 0}).x, 0.0, frame.area().right() + 1);
  };
  const double left = across(stretch.from);
  const double width = std::max(across(stretch.to) - left, narrowest_stretch);
  frame.canvas().fill({left, frame.area().top, width, frame.area().height}, stretch.colour);
}

void draw_series(Frame& frame, const Series& series, double radius) {
  std::vector<Point> centres;
  centres.reserve(series.cloud.points().size());
  for (const Point point : series.cloud.points()) centres.push_back(frame.place(point));
  const Rectangle& area = frame.area();
  thin(centres, {area.left, area.top}, {area.right(), area.bottom()});
  frame.canvas().markers(centres, marker_of(series, radius));
}

}  // namespace

void PointCloud::add(Point point) {
  if (points_.empty()) least_ = most_ = point;
  least_ = {std::min(least_.x, point.x), std::min(least_.y, point.y)};
  most_ = {std::max(most_.x, point.x), std::max(most_.y, point.y)};
  points_.push_back(point);
  if (points_.size() == most_points_held) thin(points_, least_, most_);
}

FrameSpec fit_frame(Chart& chart, const FigureStyle& style) {
  if (style.x_range || style.y_range) crop(chart, style);
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Scale across{chart.across, infinity, -infinity};
  Scale up{chart.up, infinity, -infinity, !chart.fractions_up, chart.logarithmic_up};
  for (const Series& series : chart.series) {
    if (series.cloud.points().empty()) continue;
    include(across, series.cloud.least().x, series.cloud.most().x);
    include(up, series.cloud.least().y, series.cloud.most().y);
  }
  if (across.least > across.most) throw InputError("there is no point to draw; ask for more");
  for (const auto [x, y] : chart.in_view) {
    include(across, x, x);
    include(up, y, y);
  }
  for (const Guide& guide : chart.guides) {
    if (guide.slope == 0) include(up, guide.intercept, guide.intercept);
  }
  return {shown(across, style.x_range),
          shown(up, style.y_range),
          chart.equal_units,
          {},
          legend_of(chart)};
}

// Neither Cairo nor TeX can place a point that is far off the page.
std::optional<std::pair<Point, Point>> visible_part(const Guide& guide, const FrameSpec& spec) {
  double from = spec.across.least;
  double to = spec.across.most;
  if (guide.slope != 0) {
    const double at_least = (spec.up->least - guide.intercept) / guide.slope;
    const double at_most = (spec.up->most - guide.intercept) / guide.slope;
    from = std::max(from, std::min(at_least, at_most));
    to = std::min(to, std::max(at_least, at_most));
  }
  const bool is_off_level =
      guide.slope == 0 && !is_within(AxisRange{spec.up->least, spec.up->most}, guide.intercept);
  if (from >= to || is_off_level) return std::nullopt;
  const auto on_line = [&](double x) { return Point{x, guide.slope * x + guide.intercept}; };
  return std::pair(on_line(from), on_line(to));
}

Marker marker_of(const Series& series, double radius) {
  return {distinct_colours[series.kind % distinct_colours.size()],
          static_cast<Marker::Shape>(series.kind % shapes), radius, series.hollow};
}

double marker_radius(const Chart& chart, double area) {
  constexpr double crowding = 0.09;
  std::size_t points = 1;
  for (const Series& series : chart.series) points = std::max(points, series.cloud.points().size());
  const double spacing = std::sqrt(area / static_cast<double>(points));
  return std::clamp(crowding * spacing, smallest_radius, largest_radius);
}

void draw_chart(OutputFile& file, const FigureStyle& style, Chart chart) {
  const FrameSpec spec = fit_frame(chart, style);
  Frame frame(style, spec);
  frame.canvas().clip(frame.area());
  for (const Stretch& stretch : chart.stretches) draw_stretch(frame, stretch);
  for (const Guide& guide : chart.guides) {
    if (const auto ends = visible_part(guide, spec))
      frame.canvas().line(frame.place(ends->first), frame.place(ends->second), guide.pen);
  }
  for (const Series& series : chart.series)
    draw_series(frame, series, marker_radius(chart, frame.area().width * frame.area().height));
  frame.canvas().unclip();
  frame.write_to(file);
}

}  // namespace grundy
