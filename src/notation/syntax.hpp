// The one grammar of numbers, sums, rules and statements. From the loosest to the tightest:
//
//   a | b    a if b, a for k in b    implies    or    and    not    == != < <= > >= in    a..b
//   xor ⊕    + -    * / // %    -a *a    a ^ b    a(…) a[…]    if a then b else c
//
// Only `and`, `if`, `not`, `or` and `xor` are reserved. The other words count as such only where a
// name could not stand, so users may give them to their games.
//
// The parser knows no game and no function; what a name means is up to whoever reads the tree.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/integer.hpp"

namespace grundy {

/// The longest text, in bytes, that is parsed as one expression or read as one line.
constexpr std::size_t max_text_length = 1'000'000;

/// How deep brackets and operators may nest.
constexpr int max_nesting = 200;

/// A text that a user wrote.
struct SourceText {
  std::string text;
  std::string origin{};  ///< The name of its file, if it has one.
};

/// A stretch of a source, in bytes.
struct Span {
  std::shared_ptr<const SourceText> source;
  std::size_t begin = 0;
  std::size_t end = 0;

  std::string_view text() const {
    return std::string_view(source->text).substr(begin, end - begin);
  }
};

/// The cause, with line and column, then the line itself with the span underlined.
std::string pointing_at(const Span& span, std::string_view cause);

/// Throws an InputError that points at the span.
[[noreturn]] void reject(const Span& span, std::string_view cause);

struct Node {
  enum class Kind {
    number,    ///< `number`; `text` has the digits as typed.
    decimal,   ///< `0.77`, `4.(3)`: no integer, but an octal code. `text` has it, with a `.`.
    name,      ///< `text`, in lower case.
    call,      ///< children[0](children[1], …)
    brackets,  ///< children[0][children[1], …]
    setting,   ///< `text` = children[0], within square brackets.
    nimber,    ///< *children[0], or a bare *.
    /// The operator `text` on the children. a - b is a + (-b), `a for k in b` has three children,
    /// `if a then b else c` is the operator `then`, and an endless range `a..` has one child.
    /// The set of a loop is the operator `{}` on its members.
    operation,
  };

  Kind kind = Kind::number;
  std::string text{};
  Integer number{};
  std::vector<Node> children{};
  Span span{};
  int height = 1;  ///< At most max_nesting, so that a tree can be walked by recursion.

  bool is_operation(std::string_view op) const { return kind == Kind::operation && text == op; }
  bool is_name(std::string_view name) const { return kind == Kind::name && text == name; }
};

/// Whether the node is `name(…)`.
inline bool is_call_of(const Node& node, std::string_view name) {
  return node.kind == Node::Kind::call && node.children.front().is_name(name);
}

/// Whether the name stands in the node; if a span is given, within that.
inline bool mentions(const Node& node, std::string_view name, const Span& within = {}) {
  if (node.is_name(name))
    return !within.source || (within.begin <= node.span.begin && node.span.end <= within.end);
  return std::ranges::any_of(node.children,
                             [&](const Node& child) { return mentions(child, name, within); });
}

/// The syntax tree of one expression, as typed or as pasted from a paper.
Node parse(std::string_view text);

/// The trees of expressions that are parted by commas.
std::vector<Node> parse_list(std::string_view text);

/// The text of a node on one line, in ASCII and lower case, with spaces in the usual places.
std::string respelled(const Node& node);

/// `head = body` in a rule file, with the comment that stands above it.
struct Definition {
  Node head;
  Node body;
  std::string comment;
  bool is_function = false;  ///< It starts with `let`.
};

std::vector<Definition> parse_definitions(std::string_view text, std::string_view origin);

}  // namespace grundy
