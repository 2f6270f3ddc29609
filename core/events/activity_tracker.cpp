#include "events/activity_tracker.h"

#include <utility>

#include "text/ascii.h"

namespace whycrash {
namespace {

constexpr std::size_t kMostTrails = 512;
constexpr std::size_t kLongestStepLine = 400;
constexpr std::size_t kLongestSetting = 120;
constexpr std::size_t kLongestCommand = 1500;

Position position_in(const std::string& text) {
  static const RE2 kEpoch(R"((?i)\bepoch['"]?\W{0,4}?(\d{1,9}))");
  static const RE2 kStep(R"((?i)(?:\b|_)(?:step|iter(?:ation)?|batch)s?['"]?\W{0,4}?(\d{1,12})(?:[^.\d]|$))");
  // PaddleDetection's "Epoch: [3] [200/293]", and a bar's "| 200/293 [".
  static const RE2 kShare(R"((?i)(?:epoch\W{0,4}\d+(?:/\d+)?\W{1,4}(?:(?:step|iter|batch)\W{1,4})?|\| ?|^))"
                          R"((\d{1,12})/(\d{1,12})\b[^/])");
  Position position;
  if (std::int64_t epoch = 0; RE2::PartialMatch(text, kEpoch, &epoch)) position.epoch = epoch;
  std::int64_t step = 0;
  if (std::int64_t steps = 0; RE2::PartialMatch(text, kShare, &step, &steps)) {
    position.step = step;
    position.steps_in_epoch = steps;
  } else if (RE2::PartialMatch(text, kStep, &step)) {
    position.step = step;
  }
  return position;
}

// Steps are logged at intervals, so the last line of an epoch is the one that leaves no room for another.
bool ends_epoch(const Position& last, const Position& before) {
  if (!last.step || !last.steps_in_epoch) return false;
  const std::int64_t interval = before.step && *before.step < *last.step ? *last.step - *before.step : 1;
  return *last.step + interval >= *last.steps_in_epoch;
}

std::optional<Setting> setting_in(const Marker& marker, const Line& line, std::size_t longest) {
  const std::optional<std::string_view> value = marker.value_in(line.text);
  if (!value) return std::nullopt;
  const auto begin = static_cast<std::size_t>(value->data() - line.text.data());
  return Setting{std::string(clip_between_words(*value, longest)), line.quote(begin, begin + value->size())};
}

}  // namespace

ActivityTracker::Latest* ActivityTracker::latest_of(int rank) {
  return ranks_.size() < kMostTrails || ranks_.contains(rank) ? &ranks_[rank] : nullptr;
}

void ActivityTracker::read_step(const Line& line, int rank) {
  Latest* const latest = latest_of(rank);
  if (latest == nullptr) return;
  std::swap(latest->step, latest->step_before);
  latest->step.text = clip_between_words(line.text, kLongestStepLine);
  latest->step.place = line.place;
  latest->phase.clear();
}

void ActivityTracker::read(const Line& line, const LineMarks& marks, Run& run) {
  last_line_ = line.place.line;
  bool has_phase = false;
  for (const std::uint32_t index : marks.markers) {
    const Marker& marker = markers_->all()[index];
    if (marker.kind == MarkerKind::phase && !has_phase) {
      has_phase = marker.regex.empty() || marker.regex.found_in(line.text);
      if (has_phase) enter_phase(marker, line, marks.rank);
    } else if (marker.kind == MarkerKind::command && line.text.size() <= kLongestCommand && !line.flattened) {
      if (auto command = setting_in(marker, line, kLongestCommand)) command_ = std::move(command);
    } else if (marker.kind == MarkerKind::setting && run.steps == 0 && !run.settings.contains(marker.name)) {
      if (auto setting = setting_in(marker, line, kLongestSetting))
        run.settings[marker.name] = *std::move(setting);
    }
  }
  if (!has_phase && marks.has(MarkerKind::bar)) read_bar(line, marks.rank);
}

void ActivityTracker::enter_phase(const Marker& marker, const Line& line, int rank) {
  Latest* const latest = latest_of(rank);
  // An evaluation starts with an empty bar too.
  if (latest == nullptr || (latest->phase == "evaluation" && line.text.starts_with("0%"))) return;
  latest->phase = marker.name;
  latest->phase_lasts = marker.lasts;
  latest->phase_quote = line.quote(0, 0);
}

// Trainers that log a loss only now and then show their steps in a bar, unnamed or named after the epoch.
void ActivityTracker::read_bar(const Line& line, int rank) {
  const auto found = ranks_.find(rank);
  if (found == ranks_.end()) return;
  const std::string& phase = found->second.phase;
  const bool trains = phase.empty() || phase == "first-batch" || phase == "saving";
  if (trains && (ascii::is_digit(line.text.front()) || line.text.starts_with("Epoch") ||
                 line.text.starts_with("Train"))) {
    read_step(line, rank);
  }
}

std::vector<RankActivity> ActivityTracker::take_activities() {
  std::vector<RankActivity> activities;
  for (auto& [rank, latest] : std::exchange(ranks_, {})) {
    if (latest.phase_lasts > 0 && last_line_ > latest.phase_quote.place.line + latest.phase_lasts)
      latest.phase.clear();
    RankActivity rank_activity{
        rank, {}, latest.step.quote(0, 0), std::move(latest.phase), std::move(latest.phase_quote)};
    if (!latest.step.text.empty()) rank_activity.position = position_in(latest.step.text);
    if (rank_activity.phase.empty() && latest.step.text.empty()) continue;
    if (rank_activity.phase.empty()) {
      rank_activity.phase =
          ends_epoch(rank_activity.position, position_in(latest.step_before.text)) ? "epoch-end" : "training";
      rank_activity.phase_quote = rank_activity.last_step;
    }
    activities.push_back(std::move(rank_activity));
  }
  return activities;
}

}  // namespace whycrash
