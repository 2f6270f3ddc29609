// Gives RE2's answers without compiling, which costs more than trying an expression on all of a small log.
#pragma once

#include <re2/re2.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tables/regex_steps.h"

namespace whycrash {

class Backtracker {
 public:
  explicit Backtracker(std::string source);

  // As LazyRegex::match(). No answer if only RE2 can give it, or once all calls together have taken about as
  // long as compiling would. So time still grows linearly with the text.
  [[nodiscard]] std::optional<bool> match(std::string_view text, std::size_t from, RE2::Anchor anchor,
                                          std::span<re2::StringPiece> groups);
  // Null if the expression is left to RE2.
  [[nodiscard]] const std::map<std::string, int>* named_groups() const {
    return regex_ ? &regex_->named_groups : nullptr;
  }

 private:
  using Step = RegexSteps::Step;

  // What to try if the way that was taken fails. Without a step, it restores a mark instead.
  struct Choice {
    const Step* step = nullptr;
    std::size_t at = 0;
    std::size_t mark = 0;
  };

  bool matches_from(std::size_t start);
  bool follow(const Step* step, std::size_t at);
  void offer(const Step* step, std::size_t at);
  void offer_ends_of_run(const Step* run, std::size_t at);
  [[nodiscard]] std::size_t member_size(const RegexSteps::Class& characters, std::size_t at);
  [[nodiscard]] bool has_text(const Step& step, std::size_t at) const;
  [[nodiscard]] bool is_at(RegexSteps::Kind place, std::size_t at) const;
  [[nodiscard]] bool may_start(const Step* step, std::size_t at) const {
    return step->starts[at < text_.size() ? RegexSteps::slot_of(text_[at]) : 0];
  }

  std::string source_;
  std::optional<RegexSteps> regex_;
  std::int64_t work_left_;
  std::string_view text_;
  bool must_reach_end_ = false;
  std::vector<Choice> choices_;
  std::vector<std::size_t> marks_;  // The begin and the end of each group, the whole match first.
};

}  // namespace whycrash
