// Up to sixteen cues of four bytes each, looked for in one pass with no branch.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string_view>

#include "text/ascii.h"

namespace whycrash {

class CueSet {
 public:
  // In a cue, '9' is any digit and '?' anything.
  consteval CueSet(std::initializer_list<std::string_view> cues) {
    if (cues.size() > kLane) throw std::length_error("too many cues");
    misfits_.fill(~0ULL);
    unsigned index = 0;
    for (const std::string_view cue : cues) {
      for (unsigned place = 0; place < kCueBytes; ++place) {
        for (unsigned byte = 0; byte < misfits_.size(); ++byte) {
          if (ascii::fits(static_cast<char>(byte), cue.at(place)))
            misfits_[byte] &= ~(1ULL << (place * kLane + index));
        }
      }
      ++index;
    }
  }

  // Shift-or: lane N of `missed` has the cues whose first N + 1 bytes do not end here.
  [[nodiscard]] bool found_in(std::string_view text) const {
    std::uint64_t missed = ~0ULL;
    std::uint64_t always = missed;
#pragma GCC unroll 4
    for (const char byte : text) {
      missed = missed << kLane | misfits_[static_cast<unsigned char>(byte)];
      always &= missed;
    }
    return ~always >> (kCueBytes - 1) * kLane != 0;
  }

 private:
  static constexpr unsigned kCueBytes = 4;
  static constexpr unsigned kLane = 16;

  std::array<std::uint64_t, 256> misfits_{};
};

}  // namespace whycrash
