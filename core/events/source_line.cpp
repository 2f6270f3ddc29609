#include "events/source_line.h"

#include <algorithm>
#include <array>

#include "tables/lazy_regex.h"

namespace whycrash {
namespace {

// A longer line was clipped when it was quoted.
constexpr std::size_t kLongestSourceLine = 380;

code::Span on_token_bounds(const Quote& quote, const code::Tokens& tokens) {
  const bool begins = std::ranges::any_of(
      tokens, [&](const code::Token& token) { return token.span.begin == quote.mark_begin; });
  const bool ends =
      std::ranges::any_of(tokens, [&](const code::Token& token) { return token.span.end == quote.mark_end; });
  return begins && ends && quote.mark_begin < quote.mark_end ? code::Span{quote.mark_begin, quote.mark_end}
                                                             : code::Span();
}

}  // namespace

std::optional<code::SourceLine> source_line_of(const Frame& frame) {
  // The arrow of IPython and of rich, and carets that a lost line end has left behind the code.
  const LazyRegex decorated(R"((?:-*> ?\d+ |│ ❱ ?\d+ (?:│ )*)?(.+?)(?: │| [~^]{3,}.*)?)");
  std::array<re2::StringPiece, 2> groups;
  if (frame.code.text.size() > kLongestSourceLine ||
      !decorated.match(frame.code.text, 0, RE2::ANCHOR_BOTH, groups))
    return std::nullopt;
  code::SourceLine line{frame.file, frame.line};
  line.text = std::string(groups[1]);
  const code::Tokens tokens = code::tokenize(line.text);
  if (tokens.empty() || frame.line.empty()) return std::nullopt;
  line.marked = on_token_bounds(frame.code, tokens);
  line.text.erase(tokens.back().span.end);
  return line;
}

}  // namespace whycrash
