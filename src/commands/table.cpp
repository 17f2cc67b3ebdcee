#include "frame/call.hpp"

namespace grundy::commands {
namespace {

const Formats table_formats = record_formats({Format::npy});

TableRequest request_of(const Call& call) {
  const std::string origin = *call.text("origin");
  if (origin != "top-left" && origin != "bottom-left")
    throw call.misread("origin", "top-left or bottom-left", origin);
  const Game whole = game_of(call);
  return {.game = table_of(call, whole),
          .region = region_of(call, whole),
          .transpose = call.has("transpose"),
          .bottom_up = origin == "bottom-left",
          .triangle = call.has("triangle"),
          .minus_column = call.has("minus-column"),
          .mark = call.values("mark"),
          .wrap = call.number("wrap").value_or(0)};
}

Outcome run_table(Call& call) {
  constexpr double bytes_per_held_cell = 24;
  const TableRequest request = request_of(call);
  const auto [rows, columns] = request.region;
  call.require_room(bytes_per_held_cell * static_cast<double>(rows.size()) *
                    static_cast<double>(columns.size()));
  return {.status = call.bench.table(request, call.output(table_formats))};
}

}  // namespace

TableRequest table_request(Workbench& bench, const Arguments& arguments) {
  const Output nowhere;
  Call call(bench, command_named("table"), arguments, nowhere);
  call.refuse({"wrap", "fields"}, "the values are not written");
  call.output(table_formats);
  return request_of(call);
}

Command table_command() {
  return {
      .name = "table",
      .summary = "Print a region of a game's table of values",
      .usage = {"GAME --size N", "GAME --rows A..B --columns A..B"},
      .description =
          "Prints the Grundy values of a region. The first pile, x, numbers the rows, and the "
          "second, y, the columns. A cell that is no position is blank. A large table is "
          "streamed. Of a game with more piles it shows a slice, in which --at fixes the "
          "others.\n\n"
          "A region too far out for mex is answered if a theorem or proved periods cover it, and a "
          "note says which.",
      .options = joined(
          {region_options(),
           {{"origin", Kind::text, "CORNER", "Where the least piles are: top-left or bottom-left",
             "top-left"},
            {"transpose", Kind::flag, "", "Let y number the rows and x the columns"},
            {"triangle", Kind::flag, "", "Of a symmetric game, show only the cells with x <= y"},
            {"mark",
             Kind::values,
             "VALUES",
             "Highlight the cells of these values, such as 0,1",
             "",
             {1, 256}},
            wrap_option()},
           shown_value_options(),
           family_options(),
           output_options(table_formats)}),
      .examples = {{"Wythoff's table, with its P-positions marked",
                    "grundy table wythoff --size 10 --mark 0"},
                   {"The same for a paper",
                    "grundy table wythoff --size 16 --mark 0 --label tab:wythoff -o wythoff.tex"},
                   {"A far window, from the rows' proved periods",
                    "grundy table wythoff --rows 0..5 --columns 10^18..10^18+3 --minus-column"},
                   {"A slice of a game with three piles",
                    "grundy table wythoff3 --at z=5 --size 8"},
                   {"An array for NumPy", "grundy table euclid --size 1000 -o euclid.npy"}},
      .run = run_table,
  };
}

}  // namespace grundy::commands
