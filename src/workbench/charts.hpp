// The figures that are charts: what each reads, and how it is labelled.
#pragma once

#include "export/figures/chart.hpp"
#include "grundy/plot.hpp"
#include "oracle/oracles.hpp"
#include "rules/catalogue.hpp"

namespace grundy {

struct TitledChart {
  std::string title;
  Chart chart;
};

TitledChart positions_chart(const PlotRequest& request, const Catalogue& catalogue,
                            Oracles& oracles);
TitledChart ratio_chart(const PlotRequest& request, const Catalogue& catalogue, Oracles& oracles);
TitledChart distance_chart(const PlotRequest& request, const Catalogue& catalogue,
                           Oracles& oracles);
TitledChart row_chart(const PlotRequest& request, const Catalogue& catalogue, Oracles& oracles);
TitledChart periods_chart(const PlotRequest& request, Oracles& oracles);

/// n as a double. Throws LimitError where a figure could not tell it from its neighbours.
double coordinate(Pile n);

}  // namespace grundy
