#include "tables/backtracker.h"

#include <array>
#include <filesystem>
#include <fstream>
#include <functional>
#include <random>

#include "facts/fact_patterns.h"
#include "lines/cue_set.h"
#include "rules/library.h"
#include "support/catch.h"
#include "tables/lazy_regex.h"

using whycrash::Backtracker;
using whycrash::LazyRegex;

namespace {

// Counts the answers, and fails on one that is not RE2's.
struct BesideRe2 {
  void compare(const LazyRegex& regex, std::string_view text, std::size_t from, RE2::Anchor anchor) {
    std::array<re2::StringPiece, 10> ours;
    std::array<re2::StringPiece, 10> theirs;
    const std::optional<bool> found = Backtracker(regex.source()).match(text, from, anchor, ours);
    if (!found) return;
    ++(*found ? matches : misses);
    const auto is_same = [](re2::StringPiece one, re2::StringPiece other) {
      return one.data() == other.data() && one.size() == other.size();
    };
    if (!regex.get().ok() || *found != regex.match(text, from, anchor, theirs) ||
        (*found && !std::ranges::equal(ours, theirs, is_same)))
      FAIL(regex.source() << " on " << text << " from " << from << " with anchor " << anchor);
  }

  int matches = 0;
  int misses = 0;
};

}  // namespace

TEST_CASE("syntax and letters that the backtracker does not know are left to RE2") {
  for (const auto& [text, expression] : {std::pair{"A", R"(\x{41})"},
                                         {"汉", R"(\p{Han})"},
                                         {"a|", R"(\Qa|\E)"},
                                         {"b", "[[:alpha:]]"},
                                         {"ÉTÉ", "été"},
                                         {"\u212Ailled", "killed"},
                                         {"a\nb", "(?m)^b"},
                                         {"aab", "(a*)*b"},
                                         {"a{b", "a{b"}}) {
    INFO(expression);
    CHECK_FALSE(Backtracker(expression).match(text, 0, RE2::UNANCHORED, {}).has_value());
    CHECK(LazyRegex(expression).found_in(text));
  }
}

TEST_CASE("the backtracker gives up where it would take long, and after steady use") {
  const std::string run(60, 'a');
  CHECK_FALSE(Backtracker("(?:a|aa)+b").match(run, 0, RE2::UNANCHORED, {}).has_value());
  CHECK(LazyRegex("(?:a|aa)+b").found_in(run + " ab"));
  Backtracker steady("error");
  int answers = 0;
  while (answers < 10'000 && steady.match(run, 0, RE2::UNANCHORED, {}).has_value()) ++answers;
  CHECK(answers > 100);
  CHECK(answers < 10'000);
}

TEST_CASE("random expressions give RE2's matches and groups") {
  constexpr auto kAtoms = std::to_array<std::string_view>(
      {"a",    "b",    "ab",      "B",      "存",       "é",        ".",    "\\b",   "\\B", "\\w",
       "\\W",  "\\d",  "\\s",     "\\S",    "\\.",      "^",        "$",    "1",     " ",   "\\x41",
       "[ab]", "[^a]", "[^\\W1]", "[A-b-]", "[一-鿿.]", "[^存\\n]", "(?i)", "(?-i)", "|",   "|"});
  constexpr auto kRepeats = std::to_array<std::string_view>(
      {"", "", "", "", "", "", "", "?", "*", "+", "??", "*?", "+?", "{0,2}", "{2}", "{1,}", "{1,2}?"});
  constexpr auto kOpenings = std::to_array<std::string_view>({"(", "(", "(?:", "(?P<n>", "(?-i:"});
  constexpr auto kStrays =
      std::to_array<std::string_view>({"(", ")", "[", "]", "{", "}", "\\", "*", "-", "[^"});
  constexpr auto kLetters = std::to_array<std::string_view>(
      {"a", "a", "a", "b", "b", "A", "B", "存", "É", "é", ".", "]", " ", "1", "\n", "\x80", "\xE5"});
  std::mt19937 random(1);
  const auto one_of = [&](const auto& parts) { return parts.at(random() % parts.size()); };
  const std::function<std::string(int)> expression = [&](int depth) {
    std::string source;
    for (auto count = 1 + random() % 3; count > 0; --count) {
      const bool is_group = depth < 3 && random() % 4 == 0;
      source += is_group ? one_of(kOpenings) : random() % 30 == 0 ? one_of(kStrays) : one_of(kAtoms);
      if (is_group) source += expression(depth + 1) + ")";
      source += one_of(kRepeats);
    }
    return source;
  };
  BesideRe2 beside;
  for (int round = 0; round < 6000; ++round) {
    const LazyRegex regex(expression(0));
    for (int trial = 0; trial < 8; ++trial) {
      std::string text;
      for (auto count = random() % 8; count > 0; --count) text += one_of(kLetters);
      const std::size_t from = trial < 6 ? 0 : random() % (text.size() + 1);
      beside.compare(regex, text, from, static_cast<RE2::Anchor>(trial % 3));
    }
  }
  CHECK(beside.matches > 5000);
  CHECK(beside.misses > 5000);
}

TEST_CASE("the expressions of facts and markers give RE2's matches and groups on whole logs") {
  const whycrash::Library library(whycrash::built_in_pack(), {});
  std::vector<LazyRegex> regexes;
  for (const auto& pattern : load_fact_patterns(library.tables()).patterns) regexes.push_back(pattern.match);
  for (const auto& marker : library.grammar().markers.all()) regexes.push_back(marker.regex);
  std::vector<std::string> lines;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(WHYCRASH_SOURCE_DIR "/tests/corpus")) {
    if (entry.path().extension() != ".log") continue;
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) lines.push_back(line);
  }
  BesideRe2 beside;
  for (const LazyRegex& regex : regexes) {
    INFO(regex.source());
    if (const Backtracker reading(regex.source()); reading.named_groups() != nullptr)
      CHECK(*reading.named_groups() == regex.get().NamedCapturingGroups());
    // Reading an expression anew for each line is slow, so most of those that do not match are passed over.
    for (std::size_t index = 0; index < lines.size() && !regex.empty(); ++index) {
      if (index % 200 == 0 || RE2::PartialMatch(lines[index], regex.get()))
        beside.compare(regex, lines[index], 0, RE2::UNANCHORED);
    }
  }
  CHECK(beside.matches > 200);
  CHECK(beside.misses > 200);
}

TEST_CASE("a cue is found only with its four bytes in a row") {
  constexpr whycrash::CueSet kCues{"rror", ":99.", "[r?n"};
  CHECK(kCues.found_in("Error"));
  CHECK(kCues.found_in("10:20:31.5"));
  CHECK(kCues.found_in("[run"));
  CHECK_FALSE(kCues.found_in("rro r :9. ror"));
  CHECK_FALSE(kCues.found_in("r99r"));
}
