#include "tables/markers.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "text/squeeze.h"
#include "whycrash/whycrash.h"

namespace whycrash {
namespace {

// In the order of MarkerKind.
// clang-format off
constexpr auto kKindNames = std::to_array<std::string_view>({
    "traceback", "native_traceback", "heading", "chain", "handling", "ignored", "exception", "signal", "exit",
    "error", "alarm", "start", "finish", "stop", "gives_up", "install", "installed", "aside", "aside_end", "launcher", "step",
    "bar", "frame", "status_chain", "table_root", "table_entry", "report_title", "report_body", "report_end",
    "sample", "last_word", "mention", "request", "speaker",
    "recovery", "opening", "post", "remedy", "phase", "setting", "command"});
// In the order of Idiom.
constexpr auto kIdiomNames = std::to_array<const char*>({
    "prose", "library_path", "relay", "clean_up_call", "probing_type", "vague_type",
    "news_of_death", "vital_thread", "wrapper_message", "native_remark", "quoting", "clock",
    "start_of_a_step"});
// clang-format on
static_assert(static_cast<unsigned>(MarkerKind::phase) <= 64,
              "a line keeps its kinds as the bits of one word");

MarkerKind kind_named(const std::string& name) {
  const auto found = std::ranges::find(kKindNames, name);
  if (found == kKindNames.end()) throw Refusal("formats/markers.json: there is no kind named " + name);
  return static_cast<MarkerKind>(found - kKindNames.begin());
}

std::vector<std::string> squeezed(const nlohmann::json& texts) {
  std::vector<std::string> result;
  for (const auto& text : texts) result.push_back(squeeze(text.get_ref<const std::string&>()));
  return result;
}

}  // namespace

std::optional<std::string_view> Marker::value_in(const std::string& text) const {
  std::array<re2::StringPiece, 8> groups;
  // Asked for the groups of an expression that starts with ^, RE2 passes over its fast engine.
  if (!regex.found_in(text) || !regex.match(text, 0, RE2::UNANCHORED, groups)) return std::nullopt;
  for (std::size_t index = 1; index < groups.size(); ++index) {
    if (!groups.at(index).empty()) return std::string_view(groups.at(index).data(), groups.at(index).size());
  }
  return std::nullopt;
}

Markers::Markers(const Tables& tables) {
  const nlohmann::json& table = tables.get("markers");
  for (const auto& row : table.at("markers")) {
    markers_.push_back({kind_named(row.at("kind").get<std::string>()), squeezed(row.at("text")),
                        LazyRegex(row.value("regex", "")), row.value("name", ""),
                        row.value("lasts", std::uint64_t{0})});
  }
  for (const auto& row : table.at("signals")) {
    Signal signal{row.at("name").get<std::string>(), squeezed(row.at("words")), row.value("sent", false)};
    signal.words.push_back(squeeze(signal.name));
    signal.words.push_back(std::to_string(row.at("number").get<int>()));
    signals_.push_back(std::move(signal));
  }
  for (const char* name : kIdiomNames) idioms_.emplace_back(table.at("idioms").at(name).get<std::string>());
}

bool Markers::is_sent_from_outside(std::string_view signal) const {
  const auto found = std::ranges::find(signals_, signal, &Signal::name);
  return found != signals_.end() && found->is_sent;
}

std::string Markers::signal_named(std::string_view word) const {
  const std::string wanted = squeeze(word);
  for (const Signal& signal : signals_) {
    if (std::ranges::count(signal.words, wanted) > 0) return signal.name;
  }
  return {};
}

std::string Markers::signal_behind(std::int64_t exit_code) const {
  constexpr std::int64_t kShellBase = 128;
  constexpr std::int64_t kByte = 256;
  // -1 is how programs say "failed" far more often than it is SIGHUP.
  if (exit_code < -1 && exit_code > -kShellBase) return signal_named(std::to_string(-exit_code));
  if (exit_code == kByte - 9 || exit_code == kByte - 11)
    return signal_named(std::to_string(kByte - exit_code));
  return exit_code > kShellBase ? signal_named(std::to_string(exit_code - kShellBase)) : std::string();
}

}  // namespace whycrash
