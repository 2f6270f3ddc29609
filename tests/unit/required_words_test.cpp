#include "tables/required_words.h"

#include <array>
#include <random>

#include "lines/cue_set.h"
#include "support/catch.h"
#include "tables/lazy_regex.h"

using whycrash::holds_required_words;
using whycrash::LazyRegex;

TEST_CASE("an expression is ruled out when a word that it needs is missing") {
  CHECK_FALSE(holds_required_words("CUDA error 700", R"(out of \w+ memory)"));
  CHECK_FALSE(holds_required_words("out of range", R"(out of (?:host|device) memory|显存不足)"));
  CHECK_FALSE(holds_required_words("size 12", R"((?P<size>\d+) ?[GM]i?B free)"));
  CHECK_FALSE(holds_required_words("a-b", R"(a\.b)"));
  CHECK(holds_required_words("OUT OF Device memory", R"(out of (?:host|device) memory)"));
  CHECK(holds_required_words("显存不足", "显存(?:已)?不足"));
  CHECK(holds_required_words("colr", "colo?u{0,2}r(?:ful)*"));
}

TEST_CASE("syntax and letters that the check does not know rule nothing out") {
  for (const auto& [text, expression] : {std::pair{"A", R"(\x41)"},
                                         {"汉", R"(\p{Han})"},
                                         {"a|", R"(\Qa|\E)"},
                                         {"b", "[[:alpha:]]"},
                                         {"ÉTÉ", "été"},
                                         {"\u212Ailled", "killed"},
                                         {"a{b", "a{b"}}) {
    INFO(expression);
    CHECK(LazyRegex(expression).found_in(text));
  }
}

TEST_CASE("no random expression is ruled out for a text that it matches") {
  constexpr auto kSigns = std::to_array<std::string_view>(
      {"a", "b",    "ab",    "B",     "存",  "é",   ".",   "|",     "(",   "(?:",  "(?P<n>", ")",
       ")", "(?i)", "(?-i)", "(?-i:", "?",   "*",   "+",   "{0,1}", "{2}", "{1,}", "{",      "}",
       "[", "[^",   "]",     "\\",    "\\b", "\\w", "\\.", "^",     "$",   "1",    ","});
  constexpr auto kLetters =
      std::to_array<std::string_view>({"a", "a", "b", "B", "存", "É", ".", "]", "{", "1"});
  std::mt19937 random(1);
  const auto some_of = [&](const auto& parts) {
    std::string text;
    for (auto count = random() % 8; count > 0; --count) text += parts.at(random() % parts.size());
    return text;
  };
  int matched = 0;
  int ruled_out = 0;
  for (int round = 0; round < 20'000; ++round) {
    const LazyRegex regex(some_of(kSigns));
    for (int trial = 0; trial < 8 && regex.get().ok(); ++trial) {
      const std::string text = some_of(kLetters);
      const bool matches = RE2::PartialMatch(text, regex.get());
      const bool passes = holds_required_words(text, regex.source());
      if (matches && !passes) FAIL(regex.source() << " matches " << text);
      matched += matches ? 1 : 0;
      ruled_out += passes ? 0 : 1;
    }
  }
  CHECK(matched > 5000);
  CHECK(ruled_out > 5000);
}

TEST_CASE("a cue is found only with its four bytes in a row") {
  constexpr whycrash::CueSet kCues{"rror", ":99.", "[r?n"};
  CHECK(kCues.found_in("Error"));
  CHECK(kCues.found_in("10:20:31.5"));
  CHECK(kCues.found_in("[run"));
  CHECK_FALSE(kCues.found_in("rro r :9. ror"));
  CHECK_FALSE(kCues.found_in("r99r"));
}
