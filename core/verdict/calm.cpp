#include "verdict/calm.h"

#include <algorithm>
#include <ranges>

namespace whycrash {
namespace {

// A step may be followed by a table of metrics, or by word of a checkpoint.
constexpr std::uint64_t kLinesAfterProgress = 20;
constexpr std::size_t kMostWarnings = 3;
constexpr std::size_t kMostLastLines = 2;

bool is_at_work(const RunPart& part) {
  const Run& run = *part.run;
  const auto is_near_end = [&](const Place& place) {
    return lines_between(place, run.last_line.place) <= kLinesAfterProgress;
  };
  // An evaluation may print many more lines than that. A checkpoint after it shows that it came to its end.
  const auto has_just_saved = [&](const RankActivity& activity) {
    return activity.phase == "saving" && is_near_end(activity.phase_quote.place);
  };
  return run.progress >= Run::kProgressThatSurvives &&
         (is_near_end(run.last_progress) || std::ranges::any_of(run.activities, has_just_saved));
}

}  // namespace

Calm calm_of(const JobRun& run, const RunAnalysis& analysis) {
  Calm calm;
  for (const EventView& view : std::views::reverse(analysis.views())) {
    const bool is_open = view.fate == Fate::unresolved && view.event->kind == EventKind::warning;
    if (is_open && calm.warnings.size() < kMostWarnings &&
        std::ranges::count(analysis.harmless(), &view, &Match::view) == 0)
      calm.warnings.insert(calm.warnings.begin(), view.headline());
  }
  calm.is_at_work = std::ranges::any_of(run, is_at_work);
  if (calm.is_at_work) return calm;
  for (const RunPart& part : run | std::views::take(kMostLastLines)) {
    if (!part.run->last_line.text.empty()) calm.last_lines.push_back(part.run->last_line.quote(0, 0));
  }
  return calm;
}

}  // namespace whycrash
