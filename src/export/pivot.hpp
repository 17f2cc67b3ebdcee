// Records of a row, a column and an entry, laid out as a grid.
#pragma once

#include "export/records.hpp"

namespace grundy {

/// The two fields of the pivot, and then the one other that `fields` has. A status beside it does
/// not count. Throws InputError if there is not just one.
std::vector<std::string> pivot_fields(const std::vector<std::string>& pivot,
                                      std::vector<std::string> fields);

/// As record_writer(), for those three columns. It holds the records until the last.
std::unique_ptr<RecordWriter> pivot_writer(OutputFile& file, const Document& document,
                                           std::vector<Column> columns,
                                           const RecordOptions& options);

}  // namespace grundy
