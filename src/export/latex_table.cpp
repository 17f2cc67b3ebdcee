#include "export/latex_table.hpp"

#include <fmt/format.h>

#include "core/remedies.hpp"
#include "core/text.hpp"
#include "export/latex_panels.hpp"

namespace grundy {
namespace {

// LaTeX can hold only so many floats that wait for a page.
constexpr std::size_t floats_between_flushes = 12;

// TeX reads a line into a buffer of fixed size.
constexpr std::size_t longest_comment_line = 1000;

std::string_view line_of(const TexCell& cell, std::size_t line) {
  return line < cell.size() ? std::string_view(cell[line].source) : "";
}

class TableSetter {
 public:
  TableSetter(OutputFile& file, const Document& document, const LatexTable& table)
      : file_(file),
        document_(document),
        table_(table),
        caption_(caption_of(document, table.title, table.title_end)),
        layout_(lay_out(table, caption_.width)) {}

  void write() {
    if (document_.bare && layout_.pages.size() > 1)
      throw LimitError("this table is too long for one float", omitting("bare"));
    file_.write(latex_start(document_, "\\usepackage{booktabs}"));
    if (!document_.bare) file_.write(table_.text_before);
    for (std::size_t page = 0; page < layout_.pages.size(); ++page) {
      if (page > 0 && page % floats_between_flushes == 0) file_.write("\\clearpage\n");
      write_float(layout_.pages[page], page == 0);
    }
    file_.write(latex_end(document_));
  }

 private:
  void write_float(const Page& page, bool is_first) {
    file_.write(document_.bare ? "\\begingroup\n"
                               : fmt::format("\\begin{{table}}[{}]\n  \\centering\n",
                                             layout_.pages.size() == 1 ? "htbp" : "p"));
    if (const std::string caption = caption_lines(document_, caption_); !caption.empty()) {
      file_.write(is_first ? caption : "  \\tablename~\\thetable\\ (continued)\\par\n");
      file_.write("  \\smallskip\n");
    }
    file_.write(fmt::format("  {}\n  \\setlength{{\\tabcolsep}}{{{}em}}\n", layout_.type_size,
                            layout_.column_gap / 2));
    for (const Shelf& shelf : page) {
      if (&shelf != page.data()) file_.write("  \\par\\bigskip\n");
      for (const Panel& panel : shelf) {
        if (&panel != shelf.data()) file_.write(fmt::format("  \\hspace{{{}em}}%\n", panel_gap));
        write_panel(panel);
      }
    }
    file_.write(document_.bare ? "\\endgroup\n" : "\\end{table}\n");
  }

  void write_panel(const Panel& panel) {
    std::string alignment;
    for (const std::size_t column : panel.columns) {
      alignment += table_.columns[column].flush_left ? 'l' : 'r';
      if (column == 0 && !table_.axis.empty()) {
        alignment += fmt::format("@{{\\hspace{{{:.2}em}}}}", layout_.column_gap + key_gap);
      }
    }
    file_.write(fmt::format("  \\begin{{tabular}}[t]{{@{{}}{}@{{}}}}\n    \\toprule\n", alignment));
    if (table_.headings_below) {
      write_body(panel);
      file_.write("    \\midrule\n");
      write_headings(panel);
      write_axis_rule(panel);
      write_axis(panel);
    } else {
      write_axis(panel);
      write_axis_rule(panel);
      write_headings(panel);
      file_.write("    \\midrule\n");
      write_body(panel);
    }
    file_.write("    \\bottomrule\n  \\end{tabular}%\n");
  }

  void write_axis(const Panel& panel) {
    if (table_.axis.empty()) return;
    file_.write(fmt::format("    {} & \\multicolumn{{{}}}{{@{{}}c@{{}}}}{{{}}} \\\\\n",
                            line_of(table_.corner, 0), panel.columns.size() - 1,
                            line_of(table_.axis, 0)));
  }

  void write_axis_rule(const Panel& panel) {
    if (table_.axis.empty()) return;
    file_.write(fmt::format("    \\cmidrule{{2-{}}}\n", panel.columns.size()));
  }

  void write_headings(const Panel& panel) {
    for (std::size_t line = 0; line < heading_lines(table_, panel.columns); ++line) {
      write_line(panel, [&](const LatexColumn& column) {
        const bool is_cut =
            line + 1 == max_heading_lines && column.heading.size() > max_heading_lines;
        return is_cut ? "\\dots" : line_of(column.heading, line);
      });
    }
  }

  void write_body(const Panel& panel) {
    for (const PrintedLine& line : panel.lines) {
      if (layout_.spaced_rows && line.line == 0 && &line != panel.lines.data()) {
        file_.write("    \\addlinespace\n");
      }
      write_line(panel, [&](const LatexColumn& column) {
        return line_of(column.cells[line.row], line.line);
      });
    }
  }

  template <class Entry>
  void write_line(const Panel& panel, const Entry& entry) {
    for (const std::size_t column : panel.columns) {
      file_.write(column == panel.columns.front() ? "    " : " & ");
      file_.write(entry(table_.columns[column]));
    }
    file_.write(" \\\\\n");
  }

  OutputFile& file_;
  const Document& document_;
  const LatexTable& table_;
  TexLine caption_;
  LatexLayout layout_;
};

}  // namespace

// The width on paper of LaTeX source is not known, so it is measured as if it were plain text.
TexLine caption_of(const Document& document, const std::string& title,
                   const std::string& title_end) {
  if (document.bare) return {};
  if (document.caption.empty()) {
    const TexLine start = tex_paragraph(shortened(title, max_caption_length / 2));
    return {start.source + title_end, start.width + tex_paragraph(title_end).width};
  }
  TexLine caption = tex_paragraph(document.caption);
  if (document.caption_is_tex) caption.source = document.caption;
  return caption;
}

std::string caption_lines(const Document& document, const TexLine& caption) {
  if (caption.source.empty() && document.label.empty()) return "";
  return fmt::format("  \\caption{{{}}}\n{}", caption.source,
                     document.label.empty() ? "" : "  \\label{" + document.label + "}\n");
}

std::string latex_start(const Document& document, std::string_view needs) {
  const std::string command = printable(document.command);
  std::string comment(latex_signature);
  std::size_t length = 0;
  for (std::string_view rest = command; !rest.empty();) {
    if (++length % longest_comment_line == 0) comment += "\n% ";
    comment += take_character(rest).bytes;
  }
  comment += needs.empty() ? "\n" : fmt::format("\n% Needs: {}\n", needs);
  if (!document.standalone) return comment;
  return fmt::format(
      "{}\\documentclass{{article}}\n{}\n\\pagestyle{{empty}}\n\\begin{{document}}\n", comment,
      needs);
}

std::string latex_end(const Document& document) {
  return document.standalone ? "\\end{document}\n" : "";
}

void write_latex_table(OutputFile& file, const Document& document, const LatexTable& table) {
  TableSetter(file, document, table).write();
}

}  // namespace grundy
