// An RE2 expression that is compiled only once a text comes that it may match.
#pragma once

#include <re2/re2.h>

#include <cassert>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace whycrash {

class LazyRegex {
 public:
  LazyRegex() = default;
  // Case is ignored unless the expression turns that off with (?-i).
  explicit LazyRegex(std::string source) : source_(std::move(source)) {}

  [[nodiscard]] bool empty() const { return source_.empty(); }
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] const RE2& get() const;

  // If false, there is no need to get() the expression for `text`.
  [[nodiscard]] bool may_match(std::string_view text) const { return compiled_ || is_worth_compiling(text); }
  // Fills as many of `groups` as the expression has, the whole match first.
  [[nodiscard]] bool match(std::string_view text, std::size_t from, RE2::Anchor anchor,
                           std::span<re2::StringPiece> groups = {}) const;
  [[nodiscard]] bool found_in(std::string_view text) const { return match(text, 0, RE2::UNANCHORED); }

  // Hands back `quick_test`, a hand-written stand-in for may_match(). The tests' and fuzzers' builds stop if
  // it turns down a text that matches, so the two cannot drift apart.
  [[nodiscard]] bool admits([[maybe_unused]] std::string_view text, bool quick_test) const {
    assert(quick_test || !found_in(text));
    return quick_test;
  }

 private:
  [[nodiscard]] bool is_worth_compiling(std::string_view text) const;

  std::string source_;
  mutable std::shared_ptr<const RE2> compiled_;
  mutable std::size_t bytes_checked_ = 0;
};

}  // namespace whycrash
