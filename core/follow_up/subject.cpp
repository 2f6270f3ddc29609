#include "follow_up/subject.h"

#include <map>

namespace whycrash {
namespace {

Rule without(Rule rule, const Dismissal& dismissal) {
  if (dismissal.case_name.empty()) rule.when = {Condition::Kind::any};  // Of no conditions, none holds.
  std::vector<Case> cases = rule.cases.items();
  std::erase_if(cases, [&](const Case& each) { return each.name == dismissal.case_name; });
  rule.cases = DeferredList(std::move(cases));
  return rule;
}

}  // namespace

void Subject::ask(const FactValues& known, const std::vector<Dismissal>& dismissed, const Library& library,
                  Language language) {
  std::map<std::uint32_t, Library::StandIn> stand_ins;
  for (const Dismissal& dismissal : dismissed) {
    const std::uint32_t index = library.rules_by_id().at(dismissal.rule);
    Rule rule = without(library.rule(index), dismissal);
    stand_ins.erase(index);
    stand_ins.try_emplace(index, library, index, std::move(rule));
  }
  try {
    answer = survey(*reader, question, library, language);
    FactValues gaps = gaps_in(answer.report.facts, known);
    if (gaps.empty()) return;
    question.facts.merge(gaps);
    answer = survey(*reader, question, library, language);
  } catch (const Refusal&) {
    stand_ins.clear();  // The WebAssembly build cleans up only where an exception is caught.
    throw;
  }
}

}  // namespace whycrash
