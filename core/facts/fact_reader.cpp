#include "facts/fact_reader.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_set>

#include "facts/fact_patterns.h"
#include "facts/fact_values.h"
#include "lines/line_memo.h"

namespace whycrash {
namespace {

// The opening of a source is always read, so cues may count there without making skipping matter.
constexpr std::uint64_t kOpeningLines = 120;
constexpr std::size_t kOpeningBytes = 16384;
constexpr std::size_t kSentenceBytes = 200;
constexpr int kMatchesInLine = 48;
constexpr int kMatchesOfGuess = 200;
constexpr int kRepeats = 8;
constexpr int kChanges = 32;
constexpr std::size_t kRecentFrames = 256;
constexpr std::size_t kFramesReadInFull = 1000;
constexpr std::uint64_t kStepsReadInFull = 8;
constexpr std::size_t kMostHistories = 512;

using Calls = std::vector<std::uint32_t>;  // The patterns whose literal or cue is in a line.
using Groups = std::array<re2::StringPiece, 10>;

struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Rules out most of many short words in one pass over a text.
class BytePairs {
 public:
  explicit BytePairs(std::string_view text) : text_(text) {
    for (std::size_t at = 0; at + 1 < text.size(); ++at) seen_[slot_of(text, at)] = true;
  }
  [[nodiscard]] bool holds(std::string_view word) const {
    for (std::size_t at = 0; at + 1 < word.size(); ++at) {
      if (!seen_[slot_of(word, at)]) return false;
    }
    return text_.find(word) != std::string_view::npos;
  }

 private:
  static constexpr std::size_t kSlots = 4096;
  static std::size_t slot_of(std::string_view text, std::size_t at) {
    return (static_cast<unsigned char>(text[at]) * 67U + static_cast<unsigned char>(text[at + 1])) % kSlots;
  }

  std::string_view text_;
  std::array<bool, kSlots> seen_{};
};

std::optional<Span> find(const LazyRegex& regex, std::string_view text, std::size_t from) {
  re2::StringPiece whole;
  if (!regex.match(text, from, RE2::UNANCHORED, {&whole, 1})) return std::nullopt;
  const auto begin = static_cast<std::size_t>(whole.data() - text.data());
  return Span{begin, begin + whole.size()};
}

// Empty if it names a group that took no part in the match.
std::string filled(std::string_view form, const Groups& groups) {
  std::string text;
  for (std::size_t at = 0; at < form.size(); ++at) {
    if (form[at] == '$' && at + 1 < form.size() && form[at + 1] >= '1' && form[at + 1] <= '9') {
      const re2::StringPiece group = groups[static_cast<std::size_t>(form[++at] - '0')];
      if (group.empty()) return {};
      text.append(group.data(), group.size());
    } else {
      text += form[at];
    }
  }
  return text;
}

std::string_view sentence_before(std::string_view text, std::size_t end) {
  std::string_view sentence = text.substr(0, end);
  sentence.remove_prefix(sentence.size() - std::min(sentence.size(), kSentenceBytes));
  for (const std::string_view stop : {". ", "? ", "! ", "。", "？", "！"}) {
    const std::size_t at = sentence.rfind(stop);
    if (at != std::string_view::npos) sentence.remove_prefix(at + stop.size());
  }
  return sentence;
}

bool is_own_setup(const FactPatternSet& set, std::string_view text, Span span) {
  const std::string_view before = sentence_before(text, span.begin);
  if (set.not_after.found_in(before) || set.not_before.found_in(text.substr(span.end, kSentenceBytes))) {
    return false;
  }
  std::size_t advised_until = 0;
  while (const auto advice = find(set.advice, before, advised_until)) advised_until = advice->end;
  return advised_until == 0 || find(set.ownership, before, advised_until).has_value();
}

}  // namespace

struct FactReader::State {
  // What was last said of one fact with one origin and weight.
  struct History {
    std::string value;
    int repeats = 0;
    int changes = 0;
  };

  // One line while its patterns are tried.
  struct Reading {
    const Line& line;
    std::vector<Sighting>& out;
    std::vector<Span> claimed;
    std::optional<std::size_t> typed_until;
  };

  std::shared_ptr<const FactPatternSet> set;
  std::vector<int> matches;  // For each pattern.
  LineMemo<Calls> known_calls;
  std::map<std::tuple<std::string, Origin, int>, History> histories;
  std::vector<std::uint32_t> found_cues;
  std::unordered_set<std::string> recent_frames;
  std::string frame_file;
  std::size_t bytes_read = 0;
  std::size_t frames_read = 0;
  std::uint64_t steps_read = 0;
  std::uint64_t open_until = 0;
  std::uint64_t probe_until = 0;
  bool foreign_frames = false;

  void record(Sighting sighting, Reading& reading, Span span) {
    auto key = std::make_tuple(sighting.name, sighting.origin, sighting.weight);
    if (histories.size() >= kMostHistories && !histories.contains(key)) return;
    History& history = histories[std::move(key)];
    if (history.value == sighting.value) {
      // A banner is repeated by each run, and the last one is the better evidence.
      if (sighting.origin != Origin::printed || history.repeats == kRepeats) return;
      ++history.repeats;
    } else {
      if (history.changes == kChanges) return;
      // A thread starts with the reporter's set-up; other people's follow.
      if (sighting.origin == Origin::typed && history.changes > 0) --sighting.weight;
      ++history.changes;
      history.value = sighting.value;
    }
    sighting.quote = reading.line.quote(span.begin, span.end);
    reading.out.push_back(std::move(sighting));
  }

  bool accepts(const FactPattern& pattern, Reading& reading, Span span) const {
    const std::string_view text = reading.line.text;
    const auto overlaps = [&](Span other) { return other.begin < span.end && span.begin < other.end; };
    if (pattern.origin != Origin::inferred && std::ranges::any_of(reading.claimed, overlaps)) return false;
    if (!pattern.unless.empty() && pattern.unless.found_in(text.substr(span.begin, span.end - span.begin))) {
      return false;
    }
    return pattern.origin != Origin::typed || is_own_setup(*set, text, span);
  }

  void take(const FactPattern& pattern, const Groups& groups, Reading& reading, Span span) {
    if (pattern.claims) reading.claimed.push_back(span);
    open_until = std::max(open_until, reading.line.place.line + pattern.opens);
    if (pattern.opens_probe) probe_until = reading.line.place.line + pattern.opens;
    foreign_frames = pattern.foreign_frames.value_or(foreign_frames);
    for (const FactAssignment& assignment : pattern.sets) {
      std::string name = normal_fact_name(filled(assignment.name, groups));
      std::string value = normal_fact_value(name, filled(assignment.value, groups));
      if (name.empty() || value.empty()) continue;
      record({std::move(name), std::move(value), pattern.origin, pattern.weight}, reading, span);
    }
  }

  void apply(std::size_t index, Reading& reading) {
    const FactPattern& pattern = set->patterns[index];
    std::string_view text = reading.line.text;
    if (!pattern.match.may_match(text)) return;
    if (pattern.origin == Origin::typed) {
      if (!reading.typed_until) {
        reading.typed_until = find(set->machine_text, text, 0).value_or(Span{text.size()}).begin;
      }
      text = text.substr(0, *reading.typed_until);
    }
    std::size_t from = 0;
    for (int tries = 0; tries < kMatchesInLine && from < text.size(); ++tries) {
      Groups groups;
      if (!pattern.match.match(text, from, RE2::UNANCHORED, groups)) return;
      const auto begin = static_cast<std::size_t>(groups[0].data() - text.data());
      const Span span{begin, begin + groups[0].size()};
      from = std::max(span.end, from + 1);
      matches[index] = std::min(matches[index] + 1, kMatchesOfGuess);
      if (accepts(pattern, reading, span)) take(pattern, groups, reading, span);
    }
  }

  // Paths come by the thousand and all say the same.
  [[nodiscard]] bool is_spent(std::size_t index) const {
    return set->patterns[index].origin == Origin::inferred && matches[index] == kMatchesOfGuess;
  }

  [[nodiscard]] bool wanted(std::size_t index, const Line& line) const {
    const FactPattern& pattern = set->patterns[index];
    if (pattern.origin == Origin::probed && line.place.line > probe_until) return false;
    const bool tells_nothing_new =
        pattern.sets.empty() && pattern.opens == 0 && pattern.foreign_frames == foreign_frames;
    return !tells_nothing_new && !is_spent(index);
  }

  void call_patterns(const std::vector<std::uint32_t>& literal_hits, std::string_view squeezed,
                     Calls& called) {
    called.clear();
    const auto call = [&](const std::vector<std::uint32_t>& patterns) {
      called.insert(called.end(), patterns.begin(), patterns.end());
    };
    for (const std::uint32_t hit : literal_hits) call(set->patterns_of_literal.at(hit));
    found_cues.clear();
    set->long_cues.find(squeezed, found_cues);
    for (const std::uint32_t cue : found_cues) call(set->patterns_of_cue[cue]);
    const BytePairs pairs(squeezed);
    for (const std::uint32_t cue : set->short_cues) {
      if (pairs.holds(set->cues[cue])) call(set->patterns_of_cue[cue]);
    }
    std::ranges::sort(called);
    called.erase(std::unique(called.begin(), called.end()), called.end());
  }

  // A storm prints the same frames again and again.
  bool has_read_before(const std::string& frame) {
    if (recent_frames.size() == kRecentFrames) recent_frames.clear();
    frame_file.assign(frame, 0, frame.find("\", line"));
    return !recent_frames.insert(frame_file).second;
  }
};

FactReader::FactReader(const FactPatterns& patterns) : state_(std::make_unique<State>()) {
  state_->set = patterns.set_;
  state_->matches.resize(patterns.set_->patterns.size());
}

FactReader::FactReader(FactReader&&) noexcept = default;
FactReader& FactReader::operator=(FactReader&&) noexcept = default;
FactReader::~FactReader() = default;

bool FactReader::is_probe_row(const Line& line) const {
  if (line.place.line > state_->probe_until) return false;
  const std::string_view text = line.text;
  return text.starts_with("\"probe") || text.substr(std::min(text.find(' '), text.size())).starts_with(" = ");
}

void FactReader::read(const Line& line, LineKind kind, std::string_view squeezed,
                      const std::vector<std::uint32_t>& literal_hits, std::vector<Sighting>& out) {
  State& state = *state_;
  const bool opening = line.place.line <= kOpeningLines && state.bytes_read < kOpeningBytes;
  if (opening) state.bytes_read += line.text.size();
  // A Paddle model keeps the frames of the machine that exported it, and prints them with its errors.
  if (state.foreign_frames && kind == LineKind::frame) return;
  if (kind == LineKind::frame && ++state.frames_read > kFramesReadInFull && state.has_read_before(line.text))
    return;
  // A step's numbers look like many a cue, and the first few steps have said all that their words can.
  const bool is_later_step = kind == LineKind::step && ++state.steps_read > kStepsReadInFull;
  // A suite's logger names itself on every line, which is no reason to try all patterns on each.
  const auto is_spent = [&](std::uint32_t hit) {
    return std::ranges::all_of(state.set->patterns_of_literal.at(hit),
                               [&](std::uint32_t index) { return state.is_spent(index); });
  };
  if (std::ranges::all_of(literal_hits, is_spent)) {
    if (kind == LineKind::source_code || is_later_step) return;
    if (kind != LineKind::frame && !opening && line.place.line > state.open_until) return;
  }
  const std::string_view cued = is_later_step ? std::string_view() : squeezed;
  const Calls& called =
      state.known_calls.recall(cued, [&](Calls& calls) { state.call_patterns(literal_hits, cued, calls); });
  State::Reading reading{line, out};
  if (kind == LineKind::source_code) reading.typed_until = 0;
  for (const std::uint32_t index : called) {
    if (state.wanted(index, line)) state.apply(index, reading);
  }
}

}  // namespace whycrash
