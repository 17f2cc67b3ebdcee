// Points against two axes, with guide lines and shaded stretches.
#pragma once

#include <string>
#include <vector>

#include "export/figures/frame.hpp"

namespace grundy {

/// Any number of points in bounded memory: past a few million, it drops those that no print could
/// tell from one that it keeps.
class PointCloud {
 public:
  void add(Point point);

  const std::vector<Point>& points() const { return points_; }
  Point least() const { return least_; }
  Point most() const { return most_; }

 private:
  std::vector<Point> points_;
  Point least_;
  Point most_;
};

struct Series {
  std::string label{};   ///< A formula; if empty, the series is not in the legend.
  std::size_t kind = 0;  ///< Picks its colour and its shape.
  bool hollow = false;
  PointCloud cloud{};
};

/// The line y = slope · x + intercept.
struct Guide {
  std::string label;
  double slope = 0;
  double intercept = 0;
  Pen pen{dark_grey, 0.6, true};
};

/// A shaded stretch of the axis across.
struct Stretch {
  std::string label;
  double from = 0;
  double to = 0;
  Colour colour = light_grey;
};

struct Chart {
  std::string across{};  ///< The labels of the axes, as formulas.
  std::string up{};
  bool fractions_up = false;
  bool logarithmic_up = false;
  bool equal_units = false;
  std::vector<Series> series{};
  std::vector<Guide> guides{};  ///< A level one is always in view.
  std::vector<Stretch> stretches{};
  std::vector<Point> in_view{};  ///< The axes reach these too.
};

/// Drops the points outside the style's ranges, and gives the axes that fit the rest. Throws
/// InputError if no point is left.
FrameSpec fit_frame(Chart& chart, const FigureStyle& style);
/// The ends of the part of a guide that lies within the axes, if there is one.
std::optional<std::pair<Point, Point>> visible_part(const Guide& guide, const FrameSpec& spec);
Marker marker_of(const Series& series, double radius);
/// In points: small enough that the markers mostly stay apart in an area of so many square points.
double marker_radius(const Chart& chart, double area);

void draw_chart(OutputFile& file, const FigureStyle& style, Chart chart);
/// The same chart as a LaTeX figure, drawn by pgfplots. The title is its caption.
void write_pgfplots(OutputFile& file, const Document& document, const FigureStyle& style,
                    Chart chart);

}  // namespace grundy
