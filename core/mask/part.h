// A stretch of a text that is private.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "mask/private_words.h"
#include "text/ascii.h"
#include "text/lowered.h"

namespace whycrash::mask {

struct Part {
  std::size_t begin = 0;
  std::size_t end = 0;
  Private kind = Private::secret;

  [[nodiscard]] std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
};

using Parts = std::vector<Part>;

constexpr bool is_alphanumeric(char byte) { return ascii::is_letter(byte) || ascii::is_digit(byte); }
constexpr bool is_beyond_ascii(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }
constexpr bool is_one_of(char byte, std::string_view bytes) {
  return std::ranges::find(bytes, byte) != bytes.end();
}

// NUL outside the text, which an offset that has wrapped below 0 is too.
constexpr char byte_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

// The first offset from `at` on whose byte does not belong.
template <typename Test>
std::size_t end_of_run(std::string_view text, std::size_t at, Test belongs) {
  while (at < text.size() && belongs(text[at])) ++at;
  return at;
}

inline bool starts_with_lowered(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text.substr(0, lower.size()), lower, {}, ascii::to_lower);
}

}  // namespace whycrash::mask
