#include "comparison/bearing.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "comparison/set_up.h"
#include "lines/logger_prefix.h"
#include "text/ascii.h"
#include "text/lowered.h"

namespace whycrash {
namespace {

// By DifferenceKind.
constexpr std::array kWeightOfKind{2.5, 2.0, 3.0, 3.0, 1.5};
constexpr double kWeightOfAWord = 5;
constexpr double kWeightOfANumber = 3;
constexpr double kWeightOfADigit = 1.5;
constexpr double kWeightOfItsName = 4;
constexpr double kWeightOfAFrame = 1.5;
constexpr std::array kWeightOfSuspects{4.0, 2.0};
constexpr double kWeightOfTrifles = -4;

// "16" is in "16x144" and "heads" in "num_heads", but neither "6" in "16" nor "lr" in "already".
bool holds_token(const std::string& text, const std::string& token) {
  if (token.empty()) return false;
  const auto goes_on = [](char inside, char outside) {
    return ascii::is_digit(inside) ? ascii::is_digit(outside)
                                   : ascii::is_letter(inside) && ascii::is_letter(outside);
  };
  for (std::size_t at = text.find(token); at != std::string::npos; at = text.find(token, at + 1)) {
    const std::size_t end = at + token.size();
    const bool is_fraction = (at > 1 && text[at - 1] == '.' && ascii::is_digit(text[at - 2])) ||
                             (end + 1 < text.size() && text[end] == '.' && ascii::is_digit(text[end + 1]));
    if (!is_fraction && (at == 0 || !goes_on(token.front(), text[at - 1])) &&
        (end == text.size() || !goes_on(token.back(), text[end])))
      return true;
  }
  return false;
}

class Weigher {
 public:
  Weigher(const Report& bad, const JobRun& run, const Tables& tables)
      : table_(tables.get("comparing")), trifles_(comparing_expression(table_.at("trifles"))) {
    const std::string cause = bad.findings.empty() ? "none" : bad.findings.front().cause;
    for (const auto& row : table_.at("suspects")) {
      if (std::count(row.at("causes").begin(), row.at("causes").end(), cause) == 0) continue;
      for (const char* tier : {"first", "second"}) suspects_.push_back(comparing_expression(row.at(tier)));
    }
    if (bad.findings.empty() || bad.findings.front().evidence.empty()) return;
    for (const RunPart& part : run) read_failure(*part.run, bad.findings.front());
  }

  void weigh(Difference& difference) const {
    std::string name = lowered(difference.name.substr(difference.name.find_first_not_of('-')));
    std::ranges::replace(name, '-', '_');
    const std::string last_part = name.substr(name.rfind('.') + 1);
    difference.weight = kWeightOfKind.at(static_cast<std::size_t>(difference.kind));
    const auto add = [&](double weight, Bearing bearing) {
      difference.weight += weight;
      if (weight > kWeightOfADigit || bearing == Bearing::in_traceback)
        difference.bearing = std::max(difference.bearing, bearing);
    };
    if (trifles_.found_in(name)) add(kWeightOfTrifles, Bearing::none);
    add(weight_of_value(difference.bad), Bearing::value_named);
    add(weight_of_value(difference.good) / 2, Bearing::none);
    if (last_part.size() > 1 && holds_token(message_, last_part)) add(kWeightOfItsName, Bearing::named);
    if (last_part.size() > 1 &&
        (difference.kind == DifferenceKind::version ? files_.find("/" + last_part + "/") != std::string::npos
                                                    : holds_token(code_, last_part)))
      add(kWeightOfAFrame, Bearing::in_traceback);
    const std::string tested = difference.kind == DifferenceKind::version ? "version of " + name : name;
    const auto tier =
        std::ranges::find_if(suspects_, [&](const LazyRegex& each) { return each.found_in(tested); });
    if (tier != suspects_.end())
      add(kWeightOfSuspects.at(static_cast<std::size_t>(tier - suspects_.begin()) % 2),
          Bearing::usual_for_cause);
  }

 private:
  void read_failure(const Run& run, const Finding& finding) {
    const auto is_quoted = [&](const Line& line) {
      const Place place = finding.evidence.front().quote.place;
      return line.place.source == place.source && line.place.line == place.line;
    };
    for (const Event& event : run.events) {
      if (event.kind == EventKind::divergence || std::ranges::none_of(event.lines, is_quoted)) continue;
      for (const Line& line : event.lines)
        message_ +=
            lowered(line.text.substr(&line == event.lines.data() ? logger_prefix(line.text).size : 0)) + ' ';
      for (const Frame& frame : event.frames) {
        code_ += lowered(frame.code.text) + ' ';
        files_ += lowered(frame.file) + ' ';
      }
    }
    std::ranges::replace(files_, '\\', '/');
  }

  [[nodiscard]] double weight_of_value(const std::optional<std::string>& value) const {
    const std::string text = lowered(value.value_or(""));
    if (text == "true" || text == "false" || text == "none" || !holds_token(message_, text)) return 0;
    if (text.size() == 1) return kWeightOfADigit;
    return std::ranges::any_of(text, ascii::is_letter) ? kWeightOfAWord : kWeightOfANumber;
  }

  const nlohmann::json& table_;
  LazyRegex trifles_;
  std::vector<LazyRegex> suspects_;  // Two tiers for each row.
  std::string message_;
  std::string code_;
  std::string files_;
};

}  // namespace

void rank_by_bearing(std::vector<Difference>& differences, const Report& bad, const JobRun& run,
                     const Tables& tables) {
  const Weigher weigher(bad, run, tables);
  for (Difference& difference : differences) weigher.weigh(difference);
  std::ranges::stable_sort(differences, std::ranges::greater(), &Difference::weight);
}

}  // namespace whycrash
