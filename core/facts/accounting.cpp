#include "facts/accounting.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "facts/fact_values.h"
#include "mask/hosts.h"

namespace whycrash {
namespace {

constexpr int kWeightOfAccounting = 5;
constexpr std::size_t kMostAccountingFacts = 64;

std::vector<std::string> cells_of(std::string_view text) {
  const char between = text.find('|') == std::string_view::npos ? ' ' : '|';
  std::vector<std::string> cells;
  for (std::size_t at = 0; at <= text.size(); at += cells.back().size() + 1)
    cells.emplace_back(text.substr(at, text.find(between, at) - at));
  return cells;
}

}  // namespace

void Accounting::read(const Line& line) {
  const std::string& text = line.text;
  if (text.starts_with("JobID") && text.find("State") != std::string::npos) columns_ = cells_of(text);
  if (columns_.empty() || text.starts_with("JobID") || text.starts_with("--")) return;
  // In columns an empty cell cannot be counted and a long one is cut, so these two are known by their looks.
  static const RE2 kRow(
      R"(^(\d+(?:_\d+)?)(\.[\w+]+)?[| ](?:.*[| ])?)"
      R"((COMPLETED|FAILED|CANCELLED|TIMEOUT|OUT_OF_ME|NODE_FAIL|PREEMPTED|DEADLINE|RUNNING|REQUEUED))");
  static const RE2 kExit(R"([| ](\d+:\d+)(?:[| ]|$))");
  std::string job;
  std::string step;
  std::string state;
  if (!RE2::PartialMatch(text, kRow, &job, &step, &state)) return columns_.clear();
  has_several_jobs_ = has_several_jobs_ || (!job_.empty() && job != job_);
  job_ = job;
  const auto add = [&](const char* name, const std::string& value) {
    const std::string normal = normal_fact_value(name, value);
    if (!normal.empty() && !value.ends_with('+') && found_.size() < kMostAccountingFacts)
      found_.push_back({name, normal, Origin::printed, kWeightOfAccounting, line.quote(0, 0)});
  };
  // A job whose step ran out of memory may itself count as merely failed.
  if (step.empty() || state == "OUT_OF_ME") add("job_state", state == "OUT_OF_ME" ? "OUT_OF_MEMORY" : state);
  if (!step.empty()) return;
  add("job_id", job);
  if (std::string code; std::ranges::count(columns_, "ExitCode") > 0 && RE2::PartialMatch(text, kExit, &code))
    add("exit_code", code);
  const std::vector<std::string> cells = cells_of(text);
  for (std::size_t index = 0; cells.size() == columns_.size() && index < cells.size(); ++index) {
    if (columns_[index] == "User") add("user", cells[index]);
    if (columns_[index] == "NodeList" && !cells[index].starts_with("None")) add("node", cells[index]);
  }
}

void Accounting::finish(std::vector<Sighting>& sightings) {
  if (!has_several_jobs_) sightings.insert(sightings.end(), found_.begin(), found_.end());
}

std::vector<std::string> nodes_in(const Facts& facts) {
  static const RE2 kNode(R"(,?((?:[^,\[]|\[[^\]]*\])+))");
  std::vector<std::string> nodes;
  const auto fact = facts.find("node");
  re2::StringPiece rest = fact == facts.end() ? re2::StringPiece() : re2::StringPiece(fact->second.value);
  for (std::string name; RE2::Consume(&rest, kNode, &name);) {
    const std::vector<std::string> members = name.find('[') == std::string::npos
                                                 ? std::vector{name.substr(0, name.find('.'))}
                                                 : mask::other_names_of(name);
    nodes.insert(nodes.end(), members.begin(), members.end());
  }
  return nodes;
}

}  // namespace whycrash
