#include "advice/history_edits.h"

#include <nlohmann/json.hpp>

#include "advice/edit.h"
#include "advice/history_words.h"
#include "events/source_line.h"
#include "history/import_line.h"
#include "history/successor.h"

namespace whycrash {
namespace {

const nlohmann::json* written_note(const NameChange& change, const Tables& tables) {
  const nlohmann::json* note = note_on(change.path(), tables);
  if (note == nullptr) return nullptr;
  return (note->contains("came") ? change.change == Change::came : change.went()) ? note : nullptr;
}

std::string without_keyword(const code::SourceLine& line, const std::string& keyword) {
  for (const code::Found& call : code::find_shape("($*before, " + keyword + " = $value, $*after)", line)) {
    if (const auto changed = code::with_keyword(call.span.of(line.text), keyword, ""))
      return std::string(line.text).replace(call.span.begin, call.span.end - call.span.begin, *changed);
  }
  return {};
}

// The line after the first of the note's edits that applies, or empty.
std::string as_noted(const nlohmann::json& note, const code::SourceLine& line) {
  const auto no_values = [](const std::string&) { return std::optional<std::string>(); };
  for (const nlohmann::json& written : note.value("edits", nlohmann::json::array())) {
    EditRecipe recipe;
    recipe.to = written.at("to").get<std::string>();
    const RE2 value(written.value("value", ".*"));
    for (const code::Found& found : code::find_shape(written.at("from").get<std::string>(), line)) {
      if (found.holes.contains("value") && !RE2::FullMatch(found.holes.at("value"), value)) continue;
      if (const auto edit = edit_of(recipe, {line, found}, no_values)) return edit->after;
    }
  }
  return {};
}

std::string changed_line(const NameChange& change, const nlohmann::json* note, const code::SourceLine& line,
                         const Tables& tables) {
  // A note knows when swapping the one name would not be enough.
  if (note != nullptr && (!parse_import(line.text) || change.change == Change::came))
    return as_noted(*note, line);
  return change.change == Change::came ? "" : rewritten_line(change, tables);
}

}  // namespace

bool has_note(const NameChange& change, const Tables& tables) {
  return written_note(change, tables) != nullptr;
}

std::vector<Fix> edit_steps(const NameChange& change, const Installer& installer, bool sure_only) {
  const Tables& tables = installer.tables();
  const nlohmann::json* note = written_note(change, tables);
  const auto line = change.frame == nullptr ? std::nullopt : source_line_of(*change.frame);
  std::string after = line ? changed_line(change, note, *line, tables) : "";
  const bool is_own_line = change.caller == Caller::user;
  if (change.change == Change::came && (after.empty() || !is_own_line) &&
      (sure_only || change.sought != Sought::keyword))
    return {};
  // A keyword is one word of the user's own line.
  if (is_own_line && change.sought == Sought::keyword) sure_only = false;
  ChangeWords words(change, installer);
  const std::optional<Successor> next = successor_of(change, tables);
  words["old"] = change.sought <= Sought::name ? change.path() : change.name;
  words["new"] = next ? next->name : "";
  const char* key = nullptr;
  if (!after.empty()) {
    key = "rewrite";
  } else if (note != nullptr) {
    words["note"] = note->at(language_key(installer)).get<std::string>();
    if (!sure_only || note->contains("sure")) key = "note";
  } else if (next && (next->is_exact || !sure_only)) {
    key = next->is_exact ? "replace" : "port";
  } else if (change.sought == Sought::keyword && !sure_only) {
    key = "drop_keyword";
    if (line) after = without_keyword(*line, change.name);
  }
  if (key == nullptr) return {};
  Fix fix{words.opening(key)};
  if (line && !after.empty()) {
    fix.edit = {line->file, line->number, line->text, after};
  } else if (change.frame != nullptr) {
    words.say(fix.text, "place");
  }
  if (change.caller == Caller::library) words.say(fix.text, "not_your_file");
  return {fix};
}

}  // namespace whycrash
