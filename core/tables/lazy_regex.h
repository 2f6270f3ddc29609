// An RE2 expression that is compiled only once it has proved to be in steady use.
#pragma once

#include <re2/re2.h>

#include <cassert>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace whycrash {

class Backtracker;

class LazyRegex {
 public:
  LazyRegex() = default;
  // Case is ignored unless the expression turns that off with (?-i).
  explicit LazyRegex(std::string source) : source_(std::move(source)) {}

  [[nodiscard]] bool empty() const { return source_.empty(); }
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] const RE2& get() const;
  // Their numbers, by name. The result lasts as long as this object.
  [[nodiscard]] const std::map<std::string, int>& named_groups() const;

  // Fills as many of `groups` as the expression has, the whole match first.
  [[nodiscard]] bool match(std::string_view text, std::size_t from, RE2::Anchor anchor,
                           std::span<re2::StringPiece> groups = {}) const;
  [[nodiscard]] bool found_in(std::string_view text) const { return match(text, 0, RE2::UNANCHORED); }

  // Hands back `quick_test`, a hand-written test of whether `text` may match. The tests' and fuzzers' builds
  // stop if it turns down a text that matches, so the two cannot drift apart.
  [[nodiscard]] bool admits([[maybe_unused]] std::string_view text, bool quick_test) const {
    assert(quick_test || !found_in(text));
    return quick_test;
  }

 private:
  [[nodiscard]] Backtracker& backtracker() const;

  std::string source_;
  mutable std::shared_ptr<const RE2> compiled_;
  mutable std::shared_ptr<Backtracker> backtracker_;
};

}  // namespace whycrash
