#include "model/line.h"

#include <algorithm>

#include "model/ascii.h"
#include "model/utf8.h"

namespace whycrash {
namespace {

constexpr std::size_t kQuoteCharacters = 400;
constexpr std::size_t kLeadCharacters = 150;

std::size_t back_by(std::string_view text, std::size_t at, std::size_t characters) {
  while (at > 0 && (characters > 0 || (at < text.size() && continues_character(text[at])))) {
    --at;
    if (characters > 0 && !continues_character(text[at])) --characters;
  }
  return at;
}

std::size_t forward_by(std::string_view text, std::size_t at, std::size_t characters) {
  for (; at < text.size() && characters > 0; --characters) {
    ++at;
    while (at < text.size() && continues_character(text[at])) ++at;
  }
  return at;
}

}  // namespace

Quote Line::quote(std::size_t begin, std::size_t end) const {
  end = std::min(end, text.size());
  begin = std::min(begin, end);
  std::size_t from = 0;
  std::size_t to = text.size() <= kQuoteCharacters ? text.size() : forward_by(text, 0, kQuoteCharacters);
  if (to < text.size() && (end > to || begin > to - kLeadCharacters)) {
    from = back_by(text, begin, kLeadCharacters);
    to = forward_by(text, from, kQuoteCharacters);
    from = back_by(text, to, kQuoteCharacters);
  }
  Quote result{place, text.substr(from, to - from), begin - from, std::min(end, to) - from};
  for (const auto& [offset, number] : wraps) {
    if (offset <= from) result.place.line = number;
  }
  return result;
}

std::string squeeze(std::string_view text) {
  std::string result(text.size(), '\0');
  std::size_t size = 0;
  for (const char byte : text) {
    result[size] = ascii::to_lower(byte);
    size += static_cast<unsigned char>(byte) > ' ' && byte != '`' && byte != '*' ? 1 : 0;
  }
  result.resize(size);
  return result;
}

}  // namespace whycrash
