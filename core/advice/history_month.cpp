#include "advice/history_month.h"

#include <algorithm>

#include "advice/build_solver.h"
#include "advice/history_pins.h"
#include "advice/history_words.h"
#include "advice/pin_set.h"
#include "facts/fact_access.h"
#include "history/dates.h"

namespace whycrash {
namespace {

struct Dating {
  PinnedRelease anchor;
  std::string month;
};

// A library's own release tells better than the name's last one when the project was put together.
Dating dating_of(const NameChange& change, const History* caller, const Facts& facts) {
  const std::vector<KnownRelease>& releases = change.history->releases();
  const std::vector<std::size_t> order = releases_to_try(change);
  Dating last{{change.history, order.front()}, std::string(releases[order.front()].month)};
  const auto installed = caller == nullptr ? std::nullopt : installed_release(*caller, facts);
  const std::string_view month = installed ? caller->releases()[newest_of(installed->releases)].month : "";
  if (!change.went() || month.empty() || month >= last.month) return last;
  const auto then = std::ranges::find_if(order, [&](std::size_t at) { return releases[at].month <= month; });
  return then == order.end() ? last : Dating{{change.history, *then}, std::string(month)};
}

std::vector<const History*> packages_beside(const PinnedRelease& anchor, const History* caller,
                                            const PinSolver& solver, const Histories& histories) {
  std::vector<const History*> packages = solver.installed();
  if (caller != nullptr) packages.insert(packages.begin(), caller);
  for (const History& other : histories.all()) {
    if (range_asked(anchor.release(), other.package())) packages.push_back(&other);
  }
  std::erase_if(packages,
                [](const History* each) { return is_built_for_gpus(*each) || each->is("standard_library"); });
  return packages;
}

std::string series_in(const History& history, std::string_view month) {
  const auto out = std::ranges::count_if(history.releases(),
                                         [&](const KnownRelease& each) { return each.month <= month; });
  return history.series(static_cast<std::size_t>(std::max<std::ptrdiff_t>(out, 1) - 1));
}

}  // namespace

bool is_long_ago(const NameChange& change) {
  const History& history = *change.history;
  if (!change.went() || is_built_for_gpus(history) || history.is("checkout") ||
      history.is("standard_library"))
    return false;
  const std::string_view then = history.releases()[change.boundary - 1].month;
  const std::string_view now = history.releases().back().month;
  return !then.empty() && std::to_string(year_of(then) + 1) + std::string(then.substr(4)) < now;
}

std::vector<Fix> month_steps(const NameChange& change, Installer& installer) {
  const Histories& histories = *change.histories;
  const History* caller = histories.of_module(change.caller_module);
  const auto [anchor, month] = dating_of(change, caller, installer.facts());
  if (month.empty()) return {};
  PinSolver solver(histories, installer.facts(), installer.tables());
  const PinSet set = solver.of_month(anchor, month, packages_beside(anchor, caller, solver, histories));
  std::vector<std::string> pythons;
  pythons.reserve(set.pins.size() + 1);
  for (const PinnedRelease& pin : set.pins) pythons.emplace_back(pin.release().python);

  Installation installation{set.requirements()};
  const History* framework = histories.of_module(fact_text(installer.facts(), "framework"));
  if (const auto build =
          framework == nullptr ? std::nullopt : build_of_its_time(series_in(*framework, month), installer)) {
    pythons.push_back(build->pythons);
    if (!python_of_month(pythons, month, histories).empty()) {
      installation = {build->package.requirements, build->package.source};
      installation.afterwards = set.requirements();
    } else {
      pythons.pop_back();
    }
  }
  installation.python = python_of_month(pythons, month, histories);
  if (installation.python.empty()) return {};
  installation.destination = Destination::new_conda;
  installation.name = "env-" + month;
  ChangeWords words(change, installer);
  words["month"] = month;
  words["python"] = installation.python;
  words["pin"] = anchor.text();
  return {installer.step(words.opening(change.went() ? "dated" : "needs_python"), installation)};
}

}  // namespace whycrash
