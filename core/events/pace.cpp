#include "events/pace.h"

#include <algorithm>
#include <array>

#include "events/line_marks.h"
#include "lines/line.h"

namespace whycrash {
namespace {

constexpr std::int64_t kDayMilliseconds = 86'400'000;
// More of either may not have been read: see Scanner.
constexpr std::uint64_t kMostLinesInAPause = 500;
constexpr std::uint64_t kMostBarBytes = 128 << 10;
constexpr std::uint64_t kLinesThatGoWithABar = 3;

// clock_reading() gives every month 31 days.
std::optional<std::int64_t> by_the_calendar(std::int64_t reading) {
  constexpr auto kDaysBefore = std::to_array({0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334});
  const std::int64_t days = reading / kDayMilliseconds - 1;
  const std::int64_t month = days / 31;
  if (month < 1 || month > 12) return std::nullopt;
  return (kDaysBefore.at(static_cast<std::size_t>(month - 1)) + days % 31) * kDayMilliseconds +
         reading % kDayMilliseconds;
}

// A scheduler names the job and the node first.
std::optional<std::int64_t> clock_anywhere_in(std::string_view text) {
  constexpr std::size_t kStride = 24;
  for (std::size_t at = 0; at < text.size(); at += kStride) {
    if (const std::optional<std::int64_t> reading = clock_reading(text.substr(at))) return reading;
  }
  return std::nullopt;
}

// tqdm's "[01:02:03<" or "[02:03<".
std::optional<std::int64_t> elapsed_in_bar(std::string_view text) {
  const std::size_t end = text.find('<');
  if (end == std::string_view::npos) return std::nullopt;
  const std::size_t open = text.substr(0, end).rfind('[');
  if (open == std::string_view::npos || end - open < 6 || end - open > 10) return std::nullopt;
  std::int64_t seconds = 0;
  std::int64_t part = 0;
  for (const char byte : text.substr(open + 1, end - open - 1)) {
    if (byte != ':' && (byte < '0' || byte > '9')) return std::nullopt;
    if (byte == ':') seconds = (seconds + part) * 60;
    part = byte == ':' ? 0 : part * 10 + (byte - '0');
  }
  return (seconds + part) * 1000;
}

}  // namespace

void Pace::follow(const Line& line, const LineMarks& marks) {
  if (is_stopped_) return;
  if (marks.has(MarkerKind::stop)) {
    is_stopped_ = true;
    const std::optional<std::int64_t> reading =
        line.gutter_time ? line.gutter_time : clock_anywhere_in(line.text);
    if (reading) stopped_at_ = by_the_calendar(*reading);
  } else if (marks.logger.level >= Level::warning || marks.has(MarkerKind::speaker)) {
    return;  // A job that stands still may complain all the while.
  } else if (const auto time = marks.time ? by_the_calendar(*marks.time) : std::nullopt) {
    read_clock(*time, line.place.line);
  } else if (const std::optional<std::int64_t> elapsed = elapsed_in_bar(line.text)) {
    read_bar(*elapsed, line.text.size());
  } else {
    ++lines_without_clock_;
  }
}

void Pace::read_clock(std::int64_t time, std::uint64_t line) {
  if (clock_ && line - line_of_clock_ <= kMostLinesInAPause)
    longest_pause_ = std::max(longest_pause_, time - *clock_);
  if (!first_) first_ = time;
  clock_ = time;
  line_of_clock_ = line;
  lines_without_clock_ = bar_bytes_ = 0;
  earlier_bars_ = bar_ = 0;
}

void Pace::read_bar(std::int64_t elapsed, std::size_t bytes) {
  if (elapsed < bar_) earlier_bars_ += bar_;
  longest_pause_ = std::max(longest_pause_, elapsed - bar_);
  bar_ = elapsed;
  bar_bytes_ += bytes;
  lines_without_clock_ = 0;
}

std::optional<std::int64_t> Pace::last_work() const {
  if (!clock_ || bar_bytes_ > kMostBarBytes || lines_without_clock_ > (is_rough() ? kLinesThatGoWithABar : 0))
    return std::nullopt;
  return *clock_ + earlier_bars_ + bar_;
}

}  // namespace whycrash
