#include "tables/lazy_regex.h"

#include <algorithm>
#include <cstdint>

#include "tables/required_words.h"

namespace whycrash {

const RE2& LazyRegex::get() const {
  constexpr int kMemoryBudget = 1 << 20;
  constexpr int kLargeProgram = 3000;
  if (!compiled_) {
    RE2::Options options;
    options.set_case_sensitive(false);
    options.set_log_errors(false);
    options.set_max_mem(kMemoryBudget);
    compiled_ = std::make_shared<const RE2>(source_, options);
    // Such a program leaves no room for RE2's fast engine, and the slow one takes thirty times as long.
    if (compiled_->ProgramSize() > kLargeProgram) {
      options.set_max_mem(std::int64_t{4} * kMemoryBudget);
      compiled_ = std::make_shared<const RE2>(source_, options);
    }
  }
  return *compiled_;
}

// Compiled, it is faster than the check of its words, so an expression in steady use is compiled anyway.
bool LazyRegex::is_worth_compiling(std::string_view text) const {
  constexpr std::size_t kBytesWorthChecking = 8 << 10;
  if (bytes_checked_ <= kBytesWorthChecking) bytes_checked_ += text.size() + source_.size();
  return bytes_checked_ > kBytesWorthChecking || holds_required_words(text, source_);
}

bool LazyRegex::match(std::string_view text, std::size_t from, RE2::Anchor anchor,
                      std::span<re2::StringPiece> groups) const {
  if (!may_match(text.substr(from))) return false;
  const RE2& regex = get();
  const int count = std::min(regex.NumberOfCapturingGroups() + 1, static_cast<int>(groups.size()));
  return regex.Match({text.data(), text.size()}, from, text.size(), anchor, groups.data(), count);
}

}  // namespace whycrash
