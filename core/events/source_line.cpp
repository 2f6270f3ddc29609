#include "events/source_line.h"

#include <re2/re2.h>

#include <algorithm>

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
  static const RE2 kDecorated(R"((?:-*> ?\d+ |│ ❱ ?\d+ (?:│ )*)?(.+?)(?: │| [~^]{3,}.*)?)");
  code::SourceLine line{frame.file, frame.line};
  if (frame.code.text.size() > kLongestSourceLine || !RE2::FullMatch(frame.code.text, kDecorated, &line.text))
    return std::nullopt;
  const code::Tokens tokens = code::tokenize(line.text);
  if (tokens.empty() || frame.line.empty()) return std::nullopt;
  line.marked = on_token_bounds(frame.code, tokens);
  line.text.erase(tokens.back().span.end);
  return line;
}

}  // namespace whycrash
