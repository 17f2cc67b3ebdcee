// In a store, the certificate `checkpoint row 4095` is an unfinished proof of the periods of the
// rows 0..4095; `column` may stand for `row`. It is removed when that proof ends. Its first line
// has six numbers: how many rows are proved; their joint period; the value and the column from
// which that holds; the next value when they were proved; and the value g at which the state was
// taken. Then each row x has a line with its open cells at time g, 16 columns to a hexadecimal
// number, from the number (g − x − 1)/16 on.
#include "engine/band/proof_checkpoint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace grundy {

std::string checkpoint_text(const ProofCheckpoint& checkpoint) {
  const auto& [proved, proved_at, band] = checkpoint;
  std::string text = fmt::format("{} {} {} {} {} {}\n", proved.rows, proved.joint_period,
                                 proved.joint_from, proved.state_column, proved_at, band.value);
  for (const std::vector<OpenBits>& row : band.rows)
    text += fmt::format("{:x}\n", fmt::join(row, " "));
  return text;
}

std::optional<ProofCheckpoint> parse_checkpoint(const std::string& text) {
  ProofCheckpoint checkpoint;
  auto& [proved, proved_at, band] = checkpoint;
  std::istringstream lines(text);
  lines >> proved.rows >> proved.joint_period >> proved.joint_from >> proved.state_column >>
      proved_at >> band.value >> std::ws;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream strips(line);
    std::vector<OpenBits>& row = band.rows.emplace_back();
    for (OpenBits strip = 0; strips >> std::hex >> strip;) row.push_back(strip);
    if (!strips.eof()) return std::nullopt;
  }
  const Pile rows = std::ssize(band.rows);
  const bool is_sound = 0 <= proved.rows && proved.rows < rows && proved.joint_period > 0 &&
                        rows < band.value && band.value <= proved_at && proved_at < max_pile &&
                        band.value % packet_values == 0 && proved_at % packet_values == 0;
  return is_sound ? std::optional(std::move(checkpoint)) : std::nullopt;
}

}  // namespace grundy
