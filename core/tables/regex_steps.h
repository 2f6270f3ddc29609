// The everyday part of RE2's syntax, read into steps that a Backtracker follows.
#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whycrash {

struct RegexSteps {
  using AsciiSet = std::bitset<128>;
  static constexpr std::uint16_t kNoLimit = 0xFFFF;

  struct Class {
    AsciiSet ascii;
    std::vector<std::pair<char32_t, char32_t>> ranges;  // Beyond ASCII,
    bool excludes_ranges = false;                       // or else all that lies outside them.
  };

  enum class Kind : std::uint8_t {
    text,  // The `most` bytes of the source from `index` on.
    run,   // From `least` to `most` characters of the class at `index`.
    fork,  // The next step, or failing that the one `index` steps on.
    jump,
    mark,  // Where a group begins or ends.
    text_start,
    text_end,
    word_edge,
    no_word_edge,
    done
  };

  struct Step {
    Kind kind = Kind::done;
    std::int16_t index = 0;
    std::uint16_t least = 0;
    std::uint16_t most = 0;
    bool is_lazy = false;  // A run or a fork tries its choices in the opposite order.
    bool ignores_case = false;
    AsciiSet starts;  // By slot_of(): what can come next if the rest is to match from this step.
  };

  // The last slot stands for all beyond ASCII too.
  static constexpr std::size_t slot_of(char byte) {
    return static_cast<unsigned char>(byte) < 0x80 ? static_cast<std::size_t>(byte) : 0x7F;
  }

  std::vector<Step> steps;
  std::vector<Class> classes;
  int groups = 0;
  std::map<std::string, int> named_groups;
};

// Case is ignored unless the expression says otherwise. Nothing if it is faulty, or if it has syntax or
// letters whose meaning is best left to RE2.
[[nodiscard]] std::optional<RegexSteps> read_regex(std::string_view source);

}  // namespace whycrash
