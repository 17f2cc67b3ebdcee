// Recursive descent, one function a level of the grammar in syntax.hpp.
#include <fmt/format.h>

#include <algorithm>

#include "core/integer.hpp"
#include "grundy/error.hpp"
#include "notation/lexer.hpp"
#include "notation/syntax.hpp"

namespace grundy {
namespace {

using Kind = Node::Kind;

// The value of `123`, `1e18` or `1.5e3`.
Integer literal_value(const std::string& text, const Span& span) {
  const std::size_t e = text.find('e');
  std::string digits = text.substr(0, e);
  Integer zeros = e == std::string::npos ? 0 : Integer(text.substr(e + 1), 10);
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    zeros -= digits.size() - point - 1;
    digits.erase(point, 1);
  }
  for (; zeros < 0; ++zeros, digits.pop_back()) {
    if (digits.back() != '0') reject(span, "this is not a whole number");
  }
  digits.erase(0, digits.find_first_not_of('0'));
  if (digits.empty()) return 0;
  if (zeros + digits.size() > max_digits) {
    throw LimitError(pointing_at(span, fmt::format("a number may have {} digits", max_digits)));
  }
  return Integer(digits + std::string(zeros.get_ui(), '0'), 10);
}

std::size_t node_count(const Node& node) {
  std::size_t count = 1;
  for (const Node& child : node.children) count += node_count(child);
  return count;
}

// A braced list would copy each tree.
template <class... Nodes>
std::vector<Node> list_of(Nodes... nodes) {
  std::vector<Node> list;
  (list.push_back(std::move(nodes)), ...);
  return list;
}

class Parser {
 public:
  Parser(std::string_view text, std::string_view origin) {
    if (text.size() > max_text_length) {
      throw LimitError(
          fmt::format("the text is longer than the limit of {} bytes", max_text_length));
    }
    source_ =
        std::make_shared<const SourceText>(SourceText{std::string(text), std::string(origin)});
    tokens_ = tokens_of(source_);
  }

  Node whole_expression() {
    Node node = expression();
    if (next().kind != Token::Kind::end) reject_next();
    return node;
  }

  std::vector<Node> whole_list() {
    std::vector<Node> items;
    std::vector<std::size_t> commas;
    do {
      items.push_back(expression());
      if (sees(",")) commas.push_back(at_);
    } while (accept(","));
    refuse_thousands(commas);
    if (next().kind != Token::Kind::end) reject_next();
    return items;
  }

  // A definition ends where its body can go no further, so it may run over several lines.
  std::vector<Definition> definitions() {
    std::vector<Definition> all;
    while (next().kind != Token::Kind::end) {
      if (next().kind != Token::Kind::name && !all.empty()) reject_next();
      const std::string comment = next().comment;
      const bool is_function = sees_word("let") && ahead(1).kind == Token::Kind::name;
      if (is_function) ++at_;
      Node head = postfix();
      if (!accept("=")) {
        reject(head.span,
               "a definition reads NAME = RULES, its rules are joined by |, and a comment starts "
               "with #");
      }
      all.push_back({std::move(head), expression(), comment, is_function});
    }
    return all;
  }

 private:
  using Level = Node (Parser::*)();

  const Token& next() const { return tokens_[at_]; }
  const Token& ahead(std::size_t count) const {
    return tokens_[std::min(at_ + count, tokens_.size() - 1)];
  }

  // Words such as `for` are not reserved. Before = or [, one is the name of the next definition.
  bool sees_word(std::string_view word) const {
    return next().kind == Token::Kind::name && next().text == word && ahead(1).text != "=" &&
           ahead(1).text != "[";
  }

  void expect_word(std::string_view word) {
    if (!sees_word(word)) reject_next(fmt::format("'{}'", word));
    ++at_;
  }

  Span span_of(const Token& token) const { return {source_, token.begin, token.end}; }
  bool sees(std::string_view symbol) const {
    return next().kind == Token::Kind::symbol && next().text == symbol;
  }
  bool accept(std::string_view symbol) { return sees(symbol) && ++at_ != 0; }

  [[noreturn]] void reject_next(std::string_view expected = "") const {
    const Span span = span_of(next());
    if (sees("=")) reject(span, "did not expect '='; == compares");
    if (sees("|")) reject(span, "did not expect '|'; an absolute value is written abs(x - y)");
    if (next().text == "mod") reject(span, "a remainder is written with %, as in x % 2");
    if (sees(",") && expected.empty()) {
      reject(span,
             "did not expect ','; a thousand is written 1000 or 1_000, a range 3..9, and a "
             "position wythoff(3,4)");
    }
    if (expected.empty()) reject(span, "did not expect this; is an operator missing before it?");
    reject(span, fmt::format("expected {}{}", expected,
                             next().kind == Token::Kind::end ? ", but the text ends" : ""));
  }

  [[noreturn]] static void reject_nesting(const Span& span) {
    throw LimitError(
        pointing_at(span, fmt::format("brackets and operators may nest {} deep", max_nesting)));
  }

  // A node that runs from token number `first` to the last one taken.
  Node node(Kind kind, std::string text, std::vector<Node> children, std::size_t first) const {
    Node made{kind,
              std::move(text),
              0,
              std::move(children),
              {source_, tokens_[first].begin, tokens_[at_ - 1].end}};
    for (const Node& child : made.children) made.height = std::max(made.height, child.height + 1);
    if (made.height > max_nesting) reject_nesting(made.span);
    return made;
  }

  template <class... Nodes>
  Node operation(std::string op, std::size_t first, Nodes... operands) const {
    return node(Kind::operation, std::move(op), list_of(std::move(operands)...), first);
  }

  // Every recursion of the grammar goes through here, so that no text can overflow the stack.
  Node deeper(Level level) {
    if (++depth_ > max_nesting) reject_nesting(span_of(next()));
    Node inner = (this->*level)();
    --depth_;
    return inner;
  }

  // a op b op c as one node, so that a long sum is a flat tree.
  Node series(const char* op, Level operand) {
    const std::size_t first = at_;
    Node head = (this->*operand)();
    if (!sees(op)) return head;
    std::vector<Node> operands = list_of(std::move(head));
    while (accept(op)) operands.push_back((this->*operand)());
    return node(Kind::operation, op, std::move(operands), first);
  }

  Node expression() { return series("|", &Parser::restriction); }

  Node restriction() {
    const std::size_t first = at_;
    Node left = implication();
    for (;;) {
      if (accept("if")) {
        Node condition = implication();
        if (sees_word("else")) reject(span_of(next()), "write a choice as: if x < y then x else y");
        left = operation("if", first, std::move(left), std::move(condition));
      } else if (sees_word("for")) {
        ++at_;
        if (next().kind != Token::Kind::name) reject_next("a name, as in 'for k in 1..x'");
        Node name = atom();
        expect_word("in");
        Node values = sees_set() ? set() : range();
        if (is_call_of(values, "divisors") && values.children.size() == 2) {
          left = over_divisors(std::move(left), name, values.children.back(), first);
          continue;
        }
        if (!values.is_operation("..") && !values.is_operation("{}"))
          reject(values.span,
                 "a loop takes a range, a set or divisors: 1..x, {2, 5, 7}, divisors(x)");
        left = operation("for", first, std::move(left), std::move(name), std::move(values));
      } else {
        return left;
      }
    }
  }

  // `for d in divisors(n)` is `for d in 1..n if n % d == 0`.
  Node over_divisors(Node body, const Node& name, const Node& n, std::size_t first) {
    const auto number = [&](int value) {
      return Node{.text = std::to_string(value), .number = value, .span = n.span};
    };
    Node loop = operation("for", first, std::move(body), name,
                          operation("..", first, number(1), copy_of(n)));
    return operation("if", first, std::move(loop),
                     operation("==", first, operation("%", first, n, name), number(0)));
  }

  Node implication() {
    const std::size_t first = at_;
    Node premise = disjunction();
    if (!sees_word("implies")) return premise;
    ++at_;
    return operation("implies", first, std::move(premise), deeper(&Parser::implication));
  }

  Node disjunction() { return series("or", &Parser::conjunction); }
  Node conjunction() { return series("and", &Parser::negation); }

  Node negation() {
    const std::size_t first = at_;
    if (!accept("not")) return comparison();
    return operation("not", first, deeper(&Parser::negation));
  }

  // a < b <= c is a < b and b <= c.
  Node comparison() {
    const auto sees_comparison = [&] {
      return sees("==") || sees("!=") || sees("<") || sees("<=") || sees(">") || sees(">=");
    };
    const std::size_t first = at_;
    Node left = range();
    if (!sees_comparison()) return membership(std::move(left), first);
    std::vector<Node> links;
    do {
      const std::size_t op = at_++;
      Node right = range();
      Node middle = sees_comparison() ? shared_operand(right, tokens_[op].text) : Node{};
      links.push_back(operation(tokens_[op].text, first, std::move(left), std::move(right)));
      left = std::move(middle);
    } while (sees_comparison());
    if (links.size() == 1) return std::move(links.front());
    return node(Kind::operation, "and", std::move(links), first);
  }

  // `a in {b, c}` is `a == b or a == c`. Without `in` or `not in`, it gives the node back.
  Node membership(Node left, std::size_t first) {
    const std::size_t word = sees("not") ? 1 : 0;
    if (ahead(word).text != "in" || ahead(word + 1).text != "{") return left;
    at_ += word + 1;
    Node members = set();
    if (!members.is_operation("{}")) reject(members.span, "write a range as 1 <= k <= 9");
    for (Node& member : members.children)
      member = operation("==", first, copy_of(left), std::move(member));
    Node any = members.children.size() == 1
                   ? std::move(members.children.front())
                   : node(Kind::operation, "or", std::move(members.children), first);
    return word == 1 ? operation("not", first, std::move(any)) : any;
  }

  // The copy of b that a < b <= c needs. `a == 0 == b` and `a < b xor c < d` are refused, since
  // whoever writes them seldom means a chain of comparisons.
  Node shared_operand(const Node& operand, const std::string& op) {
    if (op[0] != next().text[0] || op == "==" || op == "!=" || operand.is_operation("xor")) {
      reject(span_of(next()), "only comparisons like 0 < x <= y chain; bracket each of the others");
    }
    return copy_of(operand);
  }

  // Copies within copies would double the tree at each level.
  Node copy_of(const Node& operand) {
    constexpr std::size_t max_copied_nodes = 10'000;
    copied_nodes_ += node_count(operand);
    if (copied_nodes_ > max_copied_nodes) reject_nesting(operand.span);
    return operand;
  }

  Node range() {
    const std::size_t first = at_;
    Node start = nim_sum();
    if (!accept("..")) return start;
    std::vector<Node> ends = list_of(std::move(start));
    if (!sees("]") && !sees("}") && !sees(",") && !(sees("if") && !sees_choice()))
      ends.push_back(nim_sum());
    return node(Kind::operation, "..", std::move(ends), first);
  }

  // Braces also serve as brackets, so they make a set only if no operator follows them.
  bool sees_set() const {
    if (!sees("{")) return false;
    std::size_t after = 1;
    for (int depth = 1; depth > 0 && ahead(after).kind != Token::Kind::end; ++after)
      depth += ahead(after).text == "{" ? 1 : ahead(after).text == "}" ? -1 : 0;
    const Token& token = ahead(after);
    return token.kind != Token::Kind::symbol || token.text == "if" ||
           token.text.find_first_of(")]},|") == 0;
  }

  Node set() {
    const std::size_t first = at_++;
    std::vector<Node> members;
    read_items("}", members);
    if (members.size() == 1 && members.front().is_operation(".."))
      return std::move(members.front());
    Node all = node(Kind::operation, "{}", std::move(members), first);
    if (all.children.empty()) reject(all.span, "this set has no member");
    for (const Node& member : all.children) {
      if (member.is_operation(".."))
        reject(member.span, "list each member of a set, or give a range alone");
    }
    return all;
  }

  // Whether the next `if` has a `then`. In `1.. if k > 2` it has none, and the range is endless.
  bool sees_choice() const {
    const auto word =
        std::find_if(tokens_.begin() + at_ + 1, tokens_.end(),
                     [](const Token& token) { return token.text == "then" || token.text == "if"; });
    return word != tokens_.end() && word->text == "then";
  }

  Node nim_sum() { return series("xor", &Parser::sum); }

  Node sum() {
    const std::size_t first = at_;
    Node head = product();
    if (!sees("+") && !sees("-")) return head;
    std::vector<Node> terms = list_of(std::move(head));
    while (sees("+") || sees("-")) {
      const std::size_t sign = at_++;
      Node term = product();
      if (tokens_[sign].text == "-") term = operation("-", sign, std::move(term));
      terms.push_back(std::move(term));
    }
    return node(Kind::operation, "+", std::move(terms), first);
  }

  Node product() {
    const std::size_t first = at_;
    Node left = prefix();
    while (sees("*") || sees("/") || sees("//") || sees("%")) {
      const std::string& op = tokens_[at_++].text;
      left = operation(op, first, std::move(left), prefix());
    }
    return left;
  }

  Node prefix() {
    const std::size_t first = at_;
    if (accept("-")) return operation("-", first, deeper(&Parser::prefix));
    if (!accept("*")) return power();
    const bool is_bare =
        next().kind == Token::Kind::end ||
        (next().kind == Token::Kind::symbol && !sees("(") && !sees("{") && !sees("-"));
    return node(Kind::nimber, "*", is_bare ? list_of() : list_of(deeper(&Parser::prefix)), first);
  }

  Node power() {
    const std::size_t first = at_;
    Node base = postfix();
    if (!accept("^")) return base;
    return operation("^", first, std::move(base), deeper(&Parser::prefix));
  }

  Node postfix() {
    const std::size_t first = at_;
    Node head = atom();
    while (sees("(") || sees("[") || (sees("{") && head.is_name("subtraction"))) {
      const std::string& opener = tokens_[at_++].text;
      const bool is_call = opener == "(";
      std::vector<Node> children = list_of(std::move(head));
      read_items(is_call ? ")" : opener == "[" ? "]" : "}", children);
      head = node(is_call ? Kind::call : Kind::brackets, "", std::move(children), first);
    }
    return head;
  }

  void read_items(const char* closer, std::vector<Node>& items) {
    if (accept(closer)) return;
    std::vector<std::size_t> commas;
    do {
      if (*closer == ']' && items.front().is_name("subtraction") && accept("{")) {
        read_items("}", items);
      } else {
        items.push_back(deeper(*closer == ']' ? &Parser::bracket_item : &Parser::expression));
      }
      if (sees(",")) commas.push_back(at_);
    } while (accept(","));
    refuse_thousands(commas);
    if (!accept(closer)) reject_next(fmt::format("',' or '{}'", closer));
  }

  // (1,000) may hold one number or two. So may (1,500, 2), where only some commas have a space
  // after them. Both are refused. (1,500) is how people write two piles, and is read so.
  void refuse_thousands(const std::vector<std::size_t>& commas) const {
    const auto is_tight = [&](std::size_t comma) {
      return tokens_[comma].end == tokens_[comma + 1].begin;
    };
    const bool all_tight = std::ranges::all_of(commas, is_tight);
    for (const std::size_t comma : commas) {
      const Token& left = tokens_[comma - 1];
      const Token& right = tokens_[comma + 1];
      if (left.kind == Token::Kind::number && left.text.size() <= 3 && is_tight(comma) &&
          right.kind == Token::Kind::number && right.text.size() == 3 &&
          right.text.find('e') == std::string::npos && (right.text[0] == '0' || !all_tight)) {
        reject(
            {source_, left.begin, right.end},
            fmt::format(
                "this is ambiguous; write {0}{1} or {0}_{1} for one number, or '{0}, {2}' for two",
                left.text, right.text, Integer(right.text, 10)));
      }
    }
  }

  Node bracket_item() {
    const std::size_t first = at_;
    if (next().kind != Token::Kind::name || tokens_[at_ + 1].text != "=") return expression();
    at_ += 2;
    return node(Kind::setting, tokens_[first].text, list_of(expression()), first);
  }

  Node choice(std::size_t first) {
    std::vector<Node> parts = list_of(deeper(&Parser::implication));
    for (const char* const word : {"then", "else"}) {
      if (sees("|")) reject(span_of(next()), "put a union in brackets here: then (A | B) else C");
      expect_word(word);
      parts.push_back(deeper(&Parser::implication));
    }
    return node(Kind::operation, "then", std::move(parts), first);
  }

  Node atom() {
    const std::size_t first = at_;
    if (accept("if")) return choice(first);
    if (accept("(") || accept("{")) {
      const char* const closer = tokens_[first].text == "(" ? ")" : "}";
      Node inner = deeper(&Parser::expression);
      if (sees(","))
        reject(span_of(tokens_[first]),
               "piles need a game before them, and a thousand has no comma: wythoff(1_000,2)");
      if (!accept(closer)) reject_next(fmt::format("'{}'", closer));
      inner.span = {source_, tokens_[first].begin, tokens_[at_ - 1].end};
      return inner;
    }
    const Token& token = next();
    if (token.kind == Token::Kind::symbol || token.kind == Token::Kind::end) {
      reject_next("a number, a name or '('");
    }
    ++at_;
    if (token.kind == Token::Kind::name) return node(Kind::name, token.text, {}, first);
    if (token.kind == Token::Kind::decimal) return node(Kind::decimal, token.text, {}, first);
    Node number = node(Kind::number, token.text, {}, first);
    number.number = literal_value(token.text, number.span);
    return number;
  }

  std::shared_ptr<const SourceText> source_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::size_t copied_nodes_ = 0;
};

}  // namespace

Node parse(std::string_view text) { return Parser(text, "").whole_expression(); }

std::vector<Node> parse_list(std::string_view text) { return Parser(text, "").whole_list(); }

std::vector<Definition> parse_definitions(std::string_view text, std::string_view origin) {
  return Parser(text, origin).definitions();
}

}  // namespace grundy
