#include <set>
#include <utility>

#include "rules/library.h"
#include "stalls/notice.h"
#include "stalls/silence.h"
#include "whycrash/stall.h"

namespace whycrash {

struct StallWatch::State {
  Knowledge knowledge;
  Silence silence;
  Question question;
  Style style;
  std::vector<Look> looks;
  std::uint64_t output_bytes = 0;
  std::set<std::string> pauses_told;  // In the whole run: a validation comes again in every epoch.
  bool has_told_of_a_stall = false;   // In this silence.

  bool is_news(const HoldUp& hold_up) {
    if (hold_up.has_stalled) return !has_told_of_a_stall;
    return pauses_told.insert(hold_up.is_at_work || hold_up.caller == nullptr ? "" : hold_up.caller->place())
        .second;
  }

  [[nodiscard]] std::string diagnose(const std::string& lines) const {
    Diagnosis diagnosis(knowledge);
    diagnosis.begin_source("stack");
    diagnosis.feed(lines);
    diagnosis.end_source();
    return diagnosis.report({.facts = question.facts, .command = question.command}, style).text;
  }
};

StallWatch::StallWatch(Knowledge knowledge, StallLimits limits, Question question, Style style)
    : state_(std::make_unique<State>(
          State{std::move(knowledge), Silence(limits), std::move(question), std::move(style)})) {}
StallWatch::StallWatch(StallWatch&&) noexcept = default;
StallWatch& StallWatch::operator=(StallWatch&&) noexcept = default;
StallWatch::~StallWatch() = default;

double StallWatch::tick_seconds() const { return state_->silence.tick_seconds(); }

bool StallWatch::tick(double seconds, std::uint64_t output_bytes) {
  if (std::exchange(state_->output_bytes, output_bytes) != output_bytes) state_->has_told_of_a_stall = false;
  return state_->silence.tick(seconds, output_bytes);
}

StallNews StallWatch::see(Look look) {
  State& state = *state_;
  Silence& silence = state.silence;
  if (silence.looks_of_this_round() == 1) state.looks.clear();
  state.looks.push_back(std::move(look));
  if (silence.looks_of_this_round() < Silence::kLooksOfARound) return {};

  const Library& library = *library_of(state.knowledge);
  const std::vector<Waiter> waiters =
      waiters_in(state.looks, silence.seconds_of_round(), library.tables(), library.grammar().markers);
  const HoldUp hold_up = find_hold_up(waiters);
  StallNews news{.ends_job = silence.finish_round(hold_up.is_at_work, hold_up.has_stalled)};
  if (!news.ends_job && !(silence.is_beyond_pace() && state.is_news(hold_up))) return news;

  SilenceSeen seen{silence.seconds(), silence.longest_pause(), news.ends_job, state.has_told_of_a_stall};
  state.has_told_of_a_stall = hold_up.has_stalled;
  if (hold_up.has_stalled && news.ends_job) news.closing_lines = stall_lines(hold_up);
  if (hold_up.has_stalled && !news.ends_job) seen.report = state.diagnose(stall_lines(hold_up));
  const render::UserText clean(mask::Masker(library.grammar().privacy, {}, state.style.language),
                               state.style);
  news.notice = silence_notice(seen, hold_up, waiters, clean, state.style);
  return news;
}

}  // namespace whycrash
