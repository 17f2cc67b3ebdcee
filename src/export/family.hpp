// The results of a family, joined into one table. Its columns are known only after the last member,
// so the records wait until then.
#pragma once

#include "export/destination.hpp"
#include "export/held_records.hpp"
#include "grundy/family.hpp"

namespace grundy {

class FamilyTable {
 public:
  FamilyTable(const std::vector<Member>& members, double most_bytes)
      : members_(members), results_(members.size()), stock_(most_bytes) {}

  // Different members may come from different threads.
  void add(std::size_t member, const Record& record);
  /// A member that has failed gets a record with the column `error`, unless its own states why.
  void finish(std::size_t member, const std::string& error);

  /// How a member would lay out its list by itself. What all members agree on is kept.
  void add_layout(const std::vector<Column>& columns, const RecordOptions& options);

  /// The records of the finished members, each after a column for each parameter.
  void write(Destination& to) const;

 private:
  // What has been seen under a key.
  struct Key {
    std::string name;
    bool is_filled = false;
    bool has_plain_field = false;  // one that is no list
    bool has_verdict = false;      // more than the status of a value that is sure
  };
  struct Result {
    HeldRecords records;
    std::vector<Key> keys;
    std::string reason;  // of its last record
    bool is_finished = false;
  };

  static void note(std::vector<Key>& keys, const Key& key);
  std::vector<Key> all_keys() const;

  const std::vector<Member>& members_;
  std::vector<Result> results_;
  ByteStock stock_;
  std::mutex layout_mutex_;
  std::vector<Column> columns_;
  std::optional<RecordOptions> options_;
};

}  // namespace grundy
