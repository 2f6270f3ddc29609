#include <nlohmann/json.hpp>

#include "advice/build_solver.h"
#include "authoring/rule_tester.h"
#include "facts/fact_resolver.h"
#include "report/articles.h"
#include "report/formats/render.h"
#include "rules/library.h"
#include "whycrash/whycrash.h"

namespace whycrash {

Knowledge::Knowledge(const std::vector<RuleFile>& own)
    : library_(std::make_shared<Library>(built_in_pack(), own)) {}

void Knowledge::add_bundle(Bundle bundle, std::string bytes) {
  library_->add_bundle(bundle, std::move(bytes));
}

Knowledge Knowledge::for_another_thread() const {
  Knowledge other(library_->own_files());
  for (const auto& [bundle, bytes] : library_->bundles()) other.add_bundle(bundle, bytes);
  return other;
}

std::string Knowledge::list_rules(const Style& style) const {
  library_->check_speaks(style.language);
  return render_index(rule_index(*library_, style.language), style);
}

std::string Knowledge::explain(std::string_view topic, const Style& style) const {
  library_->check_speaks(style.language);
  return render_article(article_on(topic, *library_, style.language), style);
}

RuleTestResult Knowledge::test_own_rules() const { return whycrash::test_own_rules(*library_); }

std::string Knowledge::pick_build(const std::map<std::string, std::string>& facts, const Style& style) const {
  const Tables& tables = library_->tables();
  library_->check_speaks(style.language);
  library_->check_given_facts(facts);
  const Facts known = resolve_facts({}, facts, tables);
  Installer installer(known, tables, style.language);
  const bool gpu = !known.contains("build") || known.at("build").value != "cpu";
  return render_fixes(solve_build({.gpu = gpu}, "", installer), style);
}

bool Knowledge::may_be_log(std::string_view path) const {
  return library_->grammar().file_names.may_be_log(path);
}

std::vector<std::string> Knowledge::telling_packages(std::vector<std::string> names) const {
  const RE2 known(library_->tables().get("facts").at("parts").at("package").get<std::string>());
  std::erase_if(names, [&](const std::string& name) { return !RE2::FullMatch(name, known); });
  return names;
}

std::string_view version() { return WHYCRASH_VERSION; }

}  // namespace whycrash
