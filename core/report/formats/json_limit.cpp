#include "whycrash/json_limit.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "whycrash/text.h"

namespace whycrash {
namespace {

class JsonTrimmer {
 public:
  JsonTrimmer(const std::string& report, std::size_t bytes)
      : report_(Json::parse(report)), bytes_(bytes), size_(report.size()) {}

  // From what the verdict needs least to what it needs most.
  std::string trimmed() {
    if (!report_.contains("findings")) return line();
    thin_out_loss();
    drop_facts([](const Json& fact) { return fact.at("origin") == "inferred"; });
    for (const char* list : {"/harmless", "/inquiries", "/omitted/names"}) shorten(list, 0);
    strip_jobs();
    for (const char* list : {"/ranks/each", "/jobs", "/earlier", "/unread", "/sources", "/suspicious"})
      shorten(list, kFew);
    shorten("/findings", 1);
    drop_facts([](const Json&) { return true; });
    for (const char* list : {"/findings/0/references", "/findings/0/wont_help", "/jobs", "/earlier"})
      shorten(list, 0);
    for (const char* list : {"/ranks/each", "/unread", "/sources", "/missing", "/findings/0/fixes",
                             "/findings/0/evidence", "/suspicious"})
      shorten(list, 1);
    shorten("/trail", 1, Keep::last);
    shorten("/findings/0/frames", 1, Keep::last);
    shorten("/findings/0/facts_used", 0);
    drop_facts([](const Json&) { return true; });
    for (const char* list : {"/findings/0/fixes/0/outcomes", "/missing", "/trail"}) shorten(list, 0);
    clip_texts(kLongText);
    // A command is never cut, so a step goes as a whole.
    for (const char* list : {"/findings/0/frames", "/findings/0/fixes"}) shorten(list, 0);
    clip_texts(kShortText);
    return line();
  }

 private:
  using Json = nlohmann::ordered_json;
  enum class Keep : bool { first, last };
  static constexpr std::size_t kFew = 4;
  static constexpr std::size_t kLongText = 240;
  static constexpr std::size_t kShortText = 48;

  [[nodiscard]] std::string line() const { return report_.dump() + '\n'; }
  [[nodiscard]] bool fits() const { return size_ <= bytes_; }

  void note_cut(const std::string& path) {
    const std::string field = path.substr(1, path.find('/', 1) - 1);
    Json& cut = report_["omitted"]["cut"];
    if (std::find(cut.begin(), cut.end(), field) == cut.end()) cut.push_back(field);
    size_ = line().size();
  }

  void shorten(const std::string& path, std::size_t least, Keep keep = Keep::first) {
    const Json::json_pointer place(path);
    while (!fits() && report_.contains(place) && report_[place].size() > least) {
      Json& list = report_[place];
      const auto count = static_cast<std::ptrdiff_t>(list.size() - std::max(list.size() * 3 / 4, least));
      const auto first = keep == Keep::first ? list.end() - count : list.begin();
      list.erase(first, first + count);
      note_cut(path);
    }
  }

  // Every other point, counted from the last, so that the curve keeps its shape and its end.
  void thin_out_loss() {
    while (!fits() && !report_["loss"].empty()) {
      Json& loss = report_["loss"];
      Json kept = Json::array();
      for (std::size_t at = (loss.size() + 1) % 2; at < loss.size() && loss.size() > 2; at += 2)
        kept.push_back(loss[at]);
      loss = std::move(kept);
      note_cut("/loss");
    }
  }

  // Spares those that the verdict rests on.
  void drop_facts(bool (*is_dispensable)(const Json&)) {
    const Json used = report_["findings"].empty() ? Json::array() : report_["findings"][0]["facts_used"];
    std::vector<std::string> names;
    for (const auto& fact : report_["facts"].items()) {
      if (is_dispensable(fact.value()) && std::find(used.begin(), used.end(), fact.key()) == used.end())
        names.push_back(fact.key());
    }
    if (fits() || names.empty()) return;
    for (const std::string& name : names) report_["facts"].erase(name);
    note_cut("/facts");
  }

  // That a job is listed counts for more than its advice, which `--job` brings back.
  void strip_jobs() {
    if (fits() || !report_.contains("jobs")) return;
    for (Json& job : report_["jobs"]) {
      Json& sources = job["source_indexes"];
      if (sources.size() > kFew) sources.erase(sources.begin() + kFew, sources.end());
      for (Json& finding : job["findings"]) {
        for (const char* part : {"explanation", "evidence", "fixes", "wont_help", "references", "frames"})
          finding[part].clear();
      }
    }
    note_cut("/jobs");
  }

  static bool clip_within(Json& json, std::size_t bytes) {
    if (json.is_string()) {
      auto& text = json.get_ref<std::string&>();
      if (text.size() <= bytes) return false;
      text = clip_with_ellipsis(text, bytes);
      return true;
    }
    if (!json.is_structured()) return false;
    bool has_clipped = false;
    for (const auto& part : json.items()) {
      const std::string& key = part.key();
      if (key == "command" || key == "check" || key == "edit" || key == "step" || key == "rule") continue;
      has_clipped = clip_within(part.value(), bytes) || has_clipped;
    }
    return has_clipped;
  }

  void clip_texts(std::size_t bytes) {
    for (const char* field : {"findings", "suspicious", "unread", "sources", "ranks"}) {
      if (!fits() && report_.contains(field) && clip_within(report_[field], bytes))
        note_cut(std::string("/") + field);
    }
  }

  Json report_;
  std::size_t bytes_;
  std::size_t size_;
};

}  // namespace

std::string limited_json(std::string report, std::size_t bytes) {
  bytes = std::max(bytes, kLeastJsonBytes);
  if (report.size() <= bytes) return report;
  return JsonTrimmer(report, bytes).trimmed();
}

}  // namespace whycrash
