// Results that are written one by one, as they are found.
#pragma once

#include "export/destination.hpp"
#include "grundy/positions.hpp"
#include "grundy/store.hpp"

namespace grundy {

/// The records n, x, y and status, and then the columns of PositionsRequest::with.
class PositionListing {
 public:
  /// `own_names` are those that the game's definition gives its piles, if it does.
  PositionListing(Destination& to, const PositionsRequest& request,
                  const std::vector<std::string>& own_names);

  bool shows_offsets() const { return offset_; }
  /// `p` is the P-position of the same index, if offsets are shown.
  void add(const ListedPosition& position, const std::vector<Integer>& p);
  void finish() { records_->finish(); }

 private:
  bool has_y_, shows_y_, difference_, ratio_, zeckendorf_, offset_;
  std::unique_ptr<RecordWriter> records_;
  std::vector<Field> fields_;
};

class FindingListing {
 public:
  FindingListing(Destination& to, std::uint64_t seed);

  void add(const Finding& finding);
  /// Gives the score, and commits.
  void finish();

 private:
  Destination& to_;
  std::uint64_t seed_;
  std::unique_ptr<RecordWriter> records_;  // null for text
  std::string subject_;
  std::int64_t failed_ = 0;
  std::int64_t unchecked_ = 0;
};

}  // namespace grundy
