#include "rules/placeholders.h"

#include <cstdint>

#include "code/shape.h"

namespace whycrash {
namespace {

void add_names(const LazyRegex& regex, Names& names) {
  if (regex.empty()) return;
  for (const auto& [name, index] : regex.get().NamedCapturingGroups())
    names.insert(name.substr(0, name.find("__")));
}

void add_names(const Pattern& pattern, Names& names) {
  for (const LazyRegex* regex : {&pattern.regex, &pattern.frame, &pattern.last_frame})
    add_names(*regex, names);
  if (!pattern.statuses.empty()) names.insert({"status", "status_name", "status_meaning", "status_advice"});
  if (pattern.in_user_code.value_or(false)) names.insert({"file", "line", "user_file", "user_line"});
}

void add_names(const CodePattern& pattern, Names& names) {
  for (const std::string& shape : pattern.shapes) {
    for (std::string& hole : code::holes_of(shape)) names.insert(std::move(hole));
  }
}

enum class Tested : std::uint8_t { left_out, included };

void add_names(const Condition& condition, Tested tested, Names& names) {
  const bool compares = condition.kind == Condition::Kind::fact || condition.kind == Condition::Kind::value;
  if (compares && tested == Tested::included) names.insert(condition.name);
  names.insert(condition.columns.begin(), condition.columns.end());
  add_names(condition.comparison.matches, names);
  add_names(condition.pattern, names);
  add_names(condition.code, names);
  for (const Condition& part : condition.parts) add_names(part, tested, names);
}

void add_holes(const FixRecipe& fix, Names& names) {
  for (const EditRecipe& edit : fix.edits) {
    if (edit.from) add_names(*edit.from, names);
  }
}

// An edit or a rerun that lacks a value is left out, so these need no fallback.
std::vector<std::string> optional_forms(const FixRecipe& fix) {
  std::vector<std::string> forms;
  const auto add_pairs = [&](const NamedTexts& pairs) {
    for (const auto& [name, value] : pairs) forms.insert(forms.end(), {name, value});
  };
  for (const EditRecipe& edit : fix.edits) {
    forms.insert(forms.end(), {edit.to.value_or(""), edit.above, edit.top});
    add_pairs(edit.keywords);
  }
  for (const ChangeRecipe& change : fix.changes) forms.insert(forms.end(), {change.from, change.to});
  if (!fix.rerun) return forms;
  forms.insert(forms.end(), fix.rerun->drop.begin(), fix.rerun->drop.end());
  forms.push_back(fix.rerun->to);
  add_pairs(fix.rerun->set);
  add_pairs(fix.rerun->overrides);
  return forms;
}

class PlaceholderWalk {
 public:
  explicit PlaceholderWalk(const PlaceholderVisitor& visit) : visit_(visit) {}

  void text(const Text& text, const Names& bound) const {
    for (const std::string& each : {text.en, text.zh}) form(each, &bound);
  }

  void fix(const FixRecipe& fix, Names bound) const {
    add_names(fix.when, Tested::included, bound);
    for (const Text& each : {fix.text, fix.check, Text{fix.command, fix.windows_command.value_or("")}})
      text(each, bound);
    for (const auto& [variable, setting] : fix.environment) form(setting, &bound);
    for (const std::string& each : optional_forms(fix)) form(each, nullptr);
    for (const OutcomeRecipe& outcome : fix.outcomes) {
      text(outcome.text, bound);
      for (const FixRecipe& next : outcome.then) this->fix(next, bound);
    }
    if (!fix.packages) return;
    for (const std::string& requirement : fix.packages->requirements) form(requirement, &bound);
    form(fix.packages->python, &bound);
  }

  void reading(const Case& reading, Names bound) const {
    add_names(reading.when, Tested::included, bound);
    for (const Text& each : {reading.title, reading.explanation, reading.seen}) text(each, bound);
    for (const Text& each : reading.wont_help.value_or(std::vector<Text>())) text(each, bound);
    for (const FixRecipe& each : reading.fixes) fix(each, bound);
  }

 private:
  void form(const std::string& text, const Names* bound) const {
    static_cast<void>(fill_placeholders(text, [&](const Placeholder& placeholder) {
      visit_(placeholder, bound == nullptr || placeholder.fallback || bound->contains(placeholder.name));
      return std::string();
    }));
  }

  const PlaceholderVisitor& visit_;
};

}  // namespace

std::string fill_placeholders(std::string_view text,
                              const std::function<std::string(const Placeholder&)>& value_of) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool opens = text[at] == '{' && (at == 0 || text[at - 1] != '$');
    const std::size_t name_end =
        opens ? text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-", at + 1) : at;
    const std::size_t close = opens ? text.find('}', at) : std::string_view::npos;
    if (close == std::string_view::npos || text[at + 1] < 'a' || name_end == at + 1 ||
        (name_end != close && text[name_end] != '|')) {
      result += text[at];
      continue;
    }
    Placeholder placeholder{std::string(text.substr(at + 1, name_end - at - 1)), {}, text.substr(0, at)};
    if (name_end != close) placeholder.fallback = text.substr(name_end + 1, close - name_end - 1);
    result += value_of(placeholder);
    at = close;
  }
  return result;
}

void for_each_placeholder(const Rule& rule, const PlaceholderVisitor& visit) {
  Names bound{"exception", "message", "signal", "exit_code", "count", "steps", "interpreter", "pip"};
  add_names(rule.trigger, bound);
  add_names(rule.when, Tested::included, bound);
  if (rule.fact_trigger) add_names(*rule.fact_trigger, Tested::included, bound);
  const PlaceholderWalk walk(visit);
  for (const Text& text : {rule.title, rule.explanation, rule.trigger.note}) walk.text(text, bound);
  for (const Text& text : rule.wont_help) walk.text(text, bound);
  for (const Case& reading : rule.cases) walk.reading(reading, bound);
  for (const FixRecipe& fix : rule.fixes) walk.fix(fix, bound);
}

Names captures_of(const Rule& rule) {
  Names names;
  add_names(rule.trigger, names);
  for (const Condition* condition : all_conditions(rule)) add_names(*condition, Tested::left_out, names);
  for (const FixRecipe* fix : all_fixes(rule)) add_holes(*fix, names);
  return names;
}

std::string unbound_placeholder(const Rule& rule) {
  std::string unbound;
  for_each_placeholder(rule, [&](const Placeholder& placeholder, bool is_provided_for) {
    if (!is_provided_for) unbound = placeholder.name;
  });
  return unbound;
}

}  // namespace whycrash
