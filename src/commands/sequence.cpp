#include "frame/call.hpp"

namespace grundy::commands {
namespace {

SequenceRequest line_and_terms_of(const Call& call) {
  SequenceRequest request = line_of(call, table_of_lines(call, shown_game(call)),
                                    {"row", "column", "diagonal", "antidiagonals"});
  const std::optional<Pile> count = call.number("count");
  if (!count) throw call.fault("say how many terms: `count N`");
  request.count = *count;
  request.from = call.number("from");
  request.wrap = call.number("wrap").value_or(0);
  if (request.wrap > 0) call.refuse({"genus", "fields", "transpose"}, "`wrap` folds plain values");
  return request;
}

Outcome run_sequence(Call& call) {
  const SequenceRequest request = line_and_terms_of(call);
  call.require_room_for_records(request.count);
  if (call.has("genus")) {
    call.bench.genus(request, call.output());
    return {};
  }
  return {.status = call.bench.sequence(request, call.output(record_formats({Format::bfile})))};
}

}  // namespace

SequenceRequest sequence_request(Workbench& bench, const Arguments& arguments) {
  std::string held;
  const Output in_memory{.text = &held};
  Call call(bench, command_named("sequence"), arguments, in_memory);
  call.refuse({"wrap", "offset"}, "the terms are not written");
  call.output();
  SequenceRequest request = line_and_terms_of(call);
  call.require_room(sizeof(std::int64_t) * static_cast<double>(request.count));
  return request;
}

Command sequence_command() {
  return {
      .name = "sequence",
      .summary = "Print a line of a table as a sequence, or as an OEIS b-file",
      .usage = {"GAME --count N (--row X | --column Y | --diagonal D | --antidiagonals)",
                "ONE-PILE-GAME --count N"},
      .description =
          "Prints N terms of a row, a column, a diagonal or the antidiagonals of a table, or the "
          "values of a one-pile game. The index n starts at the first cell that is a position. "
          "The table is never held in memory.",
      .options = joined(
          {{{"count", Kind::number, "N", "How many terms", "", {1, max_pile}},
            {"row", Kind::number, "X", "The cells (X, n)"},
            {"column", Kind::number, "Y", "The cells (n, Y)"},
            {"diagonal",
             Kind::number,
             "D",
             "The cells (n, n+D); D may be negative",
             "",
             {-max_pile, max_pile}},
            {"antidiagonals", Kind::flag, "",
             "All cells, as (0,0), (1,0), (0,1), (2,0), (1,1) and so on"},
            {"from", Kind::number, "N", "Start at this index"},
            {"genus", Kind::flag, "", "Give genus symbols, such as 4^146, in place of the values"},
            at_option(),
            wrap_option()},
           shown_value_options(),
           record_options(record_formats({Format::bfile}))}),
      .examples = {{"Row 3 of Wythoff's table", "grundy sequence wythoff --row 3 --count 20"},
                   {"Its main diagonal, as the b-file of OEIS A047708",
                    "grundy sequence wythoff --diagonal 0 --count 10000 -o b047708.txt"},
                   {"Far values of Kayles, from its proved period",
                    "grundy sequence kayles --from 10^18 --count 12"}},
      .run = run_sequence,
  };
}

}  // namespace grundy::commands
