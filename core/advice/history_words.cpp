#include "advice/history_words.h"

#include <nlohmann/json.hpp>
#include <span>

#include "advice/build_solver.h"
#include "facts/fact_access.h"

namespace whycrash {
namespace {

std::string when_reached(const History& history, std::size_t at, const Installer& installer) {
  if (at == 0) return history_words("by", {{"version", history.series(0)}}, installer);
  if (at == history.releases().size())
    return history_words("after", {{"before", history.series(at - 1)}}, installer);
  const bool is_patch = history.series(at - 1) == history.series(at);
  const auto named = [&](std::size_t index) {
    return is_patch ? std::string(history.releases()[index].version) : history.series(index);
  };
  const bool is_vague = is_patch ? series_beside(named(at - 1), 1) != named(at) : history.follows_gap(at);
  return history_words(is_vague ? "between" : "in", {{"before", named(at - 1)}, {"version", named(at)}},
                       installer);
}

std::string shown_name(const NameChange& change, const Installer& installer) {
  const bool is_format = change.sought == Sought::format &&
                         installer.tables().get("history-advice").at("texts").contains(change.owner);
  return history_words(is_format ? change.owner : "name", {{"name", change.shown()}}, installer);
}

void add_sentence(std::string& paragraph, const char* key, const TextValues& values,
                  const Installer& installer) {
  if (!paragraph.empty() && installer.language() == Language::english) paragraph += ' ';
  paragraph += history_words(key, values, installer);
}

}  // namespace

const char* language_key(const Installer& installer) {
  return installer.language() == Language::chinese ? "zh" : "en";
}

std::string history_words(const std::string& key, const TextValues& values, const Installer& installer) {
  return with_values(installer.tables()
                         .get("history-advice")
                         .at("texts")
                         .at(key)
                         .at(language_key(installer))
                         .get<std::string>(),
                     values);
}

std::string title_of(const History& history, const Tables& tables) {
  if (const auto framework = framework_named(history.word("framework"), tables)) return framework->title;
  return history.is("standard_library") ? "Python" : history.package();
}

std::string when_changed(const NameChange& change, const Installer& installer) {
  return when_reached(*change.history, change.boundary, installer);
}

void say_what_comes_along(std::string& paragraph, const PinSet& set, const Installer& installer) {
  const auto say = [&](const char* key, const auto& items, const auto& name) {
    std::string names;
    for (const auto& item : items) names += (names.empty() ? "" : ", ") + name(item);
    if (!names.empty()) add_sentence(paragraph, key, {{"others", names}}, installer);
  };
  const auto titled = [&](const History* history) { return title_of(*history, installer.tables()); };
  const auto spelt = [](const auto& each) { return each.text(); };
  say("suits", set.suited, titled);
  say("follow", std::span(set.pins).subspan(1), spelt);
  say("bounds", set.bounds, spelt);
  say("offends", set.offended, titled);
  const std::string pythons(set.pins.front().release().python);
  if (python_series(installer.facts()).empty() && !upper_bound_of(pythons).empty())
    add_sentence(paragraph, "pythons", {{"pythons", pythons}}, installer);
}

ChangeWords::ChangeWords(const NameChange& change, const Installer& installer)
    : change_(change),
      installer_(installer),
      values_{{"package", title_of(*change.history, installer.tables())},
              {"name", shown_name(change, installer)},
              {"when", when_changed(change, installer)},
              {"caller", change.caller_module}} {
  // Where the user's release may lie on either side, both ends of the name's life are told.
  if (change.change == Change::went && change.having.any()) {
    const std::size_t first = oldest_of(change.having);
    const ReleaseSet later = change.having >> change.boundary;
    if (later.any())
      values_["again"] = when_reached(*change.history, change.boundary + oldest_of(later), installer);
    if (change.lacking.any() && oldest_of(change.lacking) < first)
      values_["first"] = when_reached(*change.history, first, installer);
  }
  const ReleaseSet earlier = change.having & ~(~ReleaseSet() << change.boundary);
  if (change.change == Change::came && earlier.any()) {
    values_["again"] = values_["when"];
    values_["when"] = when_reached(*change.history, newest_of(earlier) + 1, installer);
  }
  if (change.frame == nullptr) return;
  const std::string inner = path_in_packages(change.frame->file);
  values_["file"] =
      inner.empty() ? change.frame->file.substr(change.frame->file.find_last_of("/\\") + 1) : inner;
  values_["line"] = change.frame->line;
}

void ChangeWords::say(std::string& paragraph, const char* key) const {
  add_sentence(paragraph, key, values_, installer_);
}

void ChangeWords::say_what_changed(std::string& paragraph) const {
  if (change_.change > Change::overridden) return;
  if (values_.contains("again")) return say(paragraph, "it_went_and_came");
  if (change_.change != Change::went) return say(paragraph, "it_came");
  say(paragraph, values_.contains("first") ? "it_came_and_went" : "it_went");
}

std::string ChangeWords::opening(const char* key) const {
  std::string text;
  say(text, key);
  say_what_changed(text);
  return text;
}

}  // namespace whycrash
