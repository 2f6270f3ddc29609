// Remembers what was worked out for lines that keep coming back, as the frames of a storm do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whycrash {

template <typename Result>
class LineMemo {
 public:
  // What `work_out(result)` leaves, which has to depend on `text` alone. It lasts until the next call.
  template <typename Work>
  Result& recall(std::string_view text, const Work& work_out) {
    if (slots_.empty() && ++lines_ > kLinesWorthAMemo) slots_.resize(kSlots);
    // While no line comes back, most are not even looked up.
    const bool rests = misses_in_a_row_++ % kMissesOfARound >= kMissesBeforeARest;
    if (slots_.empty() || rests || text.empty() || text.size() > kLongestText) {
      work_out(latest_);
      return latest_;
    }
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
    Slot& slot = slots_[hash % kSlots];
    if (slot.kept_hash == hash && slot.kept && slot.kept->text == text) {
      misses_in_a_row_ = 0;
      return slot.kept->result;
    }
    work_out(latest_);
    // Only a line's second coming earns it the slot, so that lines which never return cost no copy.
    if (std::exchange(slot.last_hash, hash) == hash) {
      slot.kept_hash = hash;
      slot.kept = std::make_unique<Kept>(Kept{std::string(text), latest_});
    }
    return latest_;
  }

 private:
  static constexpr std::size_t kSlots = 2048;
  static constexpr std::size_t kLongestText = 400;
  static constexpr std::size_t kLinesWorthAMemo = 1000;
  static constexpr std::size_t kMissesBeforeARest = 2048;
  static constexpr std::size_t kMissesOfARound = 16 * kMissesBeforeARest;

  struct Kept {
    std::string text;
    Result result;
  };
  // Small, so that all of them stay in the processor's cache.
  struct Slot {
    std::uint32_t last_hash = 0;
    std::uint32_t kept_hash = 0;
    std::unique_ptr<Kept> kept;
  };

  std::size_t lines_ = 0;
  std::size_t misses_in_a_row_ = 0;
  std::vector<Slot> slots_;
  Result latest_;
};

}  // namespace whycrash
