#include "tables/backtracker.h"

#include <algorithm>
#include <utility>

#include "text/ascii.h"
#include "text/utf8.h"

namespace whycrash {
namespace {

constexpr std::int64_t kWorkForAnyRegex = 8000;
constexpr std::int64_t kWorkPerSourceByte = 100;
constexpr std::size_t kUnmarked = std::string_view::npos;

// With case ignored, the long s and the Kelvin sign match "s" and "k".
bool has_odd_case(std::string_view text) {
  return text.find("\u017F") != std::string_view::npos || text.find("\u212A") != std::string_view::npos;
}

}  // namespace

Backtracker::Backtracker(std::string source)
    : source_(std::move(source)),
      regex_(read_regex(source_)),
      work_left_(kWorkForAnyRegex + kWorkPerSourceByte * std::ssize(source_)) {}

std::optional<bool> Backtracker::match(std::string_view text, std::size_t from, RE2::Anchor anchor,
                                       std::span<re2::StringPiece> groups) {
  work_left_ -= 1 + std::ssize(text) / 2;
  if (!regex_ || work_left_ <= 0 || from > text.size() || has_odd_case(text)) return std::nullopt;
  text_ = text;
  must_reach_end_ = anchor == RE2::ANCHOR_BOTH;
  marks_.assign(2 * static_cast<std::size_t>(regex_->groups + 1), kUnmarked);
  const Step* const first = regex_->steps.data();
  const bool is_anchored = anchor != RE2::UNANCHORED || first->kind == RegexSteps::Kind::text_start;
  bool found = false;
  for (std::size_t start = from; !found && start <= (is_anchored ? from : text.size()); ++start) {
    if (!may_start(first, start)) continue;
    choices_.assign(1, {first, start});
    found = matches_from(start);
    if (work_left_ <= 0) return std::nullopt;
  }
  for (std::size_t group = 0; found && group < std::min(groups.size(), marks_.size() / 2); ++group) {
    const std::size_t begin = marks_[2 * group];
    groups[group] = begin == kUnmarked ? re2::StringPiece()
                                       : re2::StringPiece(text.data() + begin, marks_[2 * group + 1] - begin);
  }
  return found;
}

bool Backtracker::matches_from(std::size_t start) {
  marks_[0] = start;
  while (!choices_.empty() && work_left_ > 0) {
    const Choice choice = choices_.back();
    choices_.pop_back();
    if (choice.step == nullptr) {
      marks_[choice.mark] = choice.at;
    } else if (follow(choice.step, choice.at)) {
      return true;
    }
  }
  return false;
}

bool Backtracker::follow(const Step* step, std::size_t at) {
  using Kind = RegexSteps::Kind;
  for (; --work_left_ > 0 && may_start(step, at); ++step) {
    const auto index = static_cast<std::size_t>(step->index);
    switch (step->kind) {
      case Kind::text:
        if (!has_text(*step, at)) return false;
        at += step->most;
        break;
      case Kind::run:
        offer_ends_of_run(step, at);
        return false;
      case Kind::fork:
        if (step->is_lazy || !may_start(step + 1, at)) {
          offer(step + 1, at);
          step += step->index - 1;
        } else {
          offer(step + step->index, at);
        }
        break;
      case Kind::jump:
        offer(step + step->index, at);
        return false;
      case Kind::mark:
        choices_.push_back({nullptr, std::exchange(marks_[index], at), index});
        break;
      case Kind::done:
        marks_[1] = at;
        return !must_reach_end_ || at == text_.size();
      default:
        if (!is_at(step->kind, at)) return false;
    }
  }
  return false;
}

void Backtracker::offer(const Step* step, std::size_t at) {
  if (may_start(step, at)) choices_.push_back({step, at});
}

void Backtracker::offer_ends_of_run(const Step* run, std::size_t at) {
  const RegexSteps::Class& characters = regex_->classes[static_cast<std::size_t>(run->index)];
  const auto earlier = std::ssize(choices_);
  for (std::size_t count = 0; --work_left_ > 0; ++count) {
    if (count >= run->least) offer(run + 1, at);
    const bool is_full = count == run->most && run->most != RegexSteps::kNoLimit;
    const std::size_t size = is_full || at == text_.size() ? 0 : member_size(characters, at);
    if (size == 0) break;
    at += size;
  }
  if (run->is_lazy) std::reverse(choices_.begin() + earlier, choices_.end());
}

// 0 if the character at `at` is no member.
std::size_t Backtracker::member_size(const RegexSteps::Class& characters, std::size_t at) {
  const Character character = character_at(text_, at);
  if (character.code < 0x80) return characters.ascii[character.code] ? 1 : 0;
  if (continues_character(text_[at])) return 0;
  if (!character.valid) work_left_ = 0;  // RE2 takes some of those for characters.
  const bool is_listed = std::ranges::any_of(characters.ranges, [&](const auto& range) {
    return range.first <= character.code && character.code <= range.second;
  });
  return is_listed != characters.excludes_ranges ? character.size : 0;
}

bool Backtracker::has_text(const Step& step, std::size_t at) const {
  const std::string_view wanted(&source_[static_cast<std::size_t>(step.index)], step.most);
  return std::ranges::equal(wanted, text_.substr(at, wanted.size()), [&](char one, char other) {
    return one == other || (step.ignores_case && ascii::to_lower(one) == ascii::to_lower(other));
  });
}

bool Backtracker::is_at(RegexSteps::Kind place, std::size_t at) const {
  using Kind = RegexSteps::Kind;
  if (place == Kind::text_start) return at == 0;
  if (place == Kind::text_end) return at == text_.size();
  const bool after_word = at > 0 && ascii::is_word(text_[at - 1]);
  const bool before_word = at < text_.size() && ascii::is_word(text_[at]);
  return (after_word != before_word) == (place == Kind::word_edge);
}

}  // namespace whycrash
