// One consistent set of releases, from what the releases themselves require and import.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "facts/facts.h"
#include "history/history.h"
#include "text/requirement.h"

namespace whycrash {

struct PinnedRelease {
  const History* history = nullptr;
  std::size_t index = 0;

  [[nodiscard]] const KnownRelease& release() const { return history->releases().at(index); }
  [[nodiscard]] std::string text() const { return history->package() + ' ' + std::string(release().version); }
};

struct PinSet {
  std::vector<PinnedRelease>
      pins;  // The one that was asked for, then installed packages that have to follow.
  std::vector<Requirement> bounds;  // On packages of unknown version, where pip would not know to keep them.
  std::vector<const History*> suited;    // Installed packages that use the first, and can stay.
  std::vector<const History*> offended;  // Those that neither can stay nor follow.

  [[nodiscard]] std::vector<Requirement> requirements() const;
};

class PinSolver {
 public:
  PinSolver(const Histories& histories, const Facts& facts, const Tables& tables);

  // The first of `candidates` that disturbs least; nothing if none can be installed for the user's Python.
  [[nodiscard]] std::optional<PinSet> solve(const History& history,
                                            const std::vector<std::size_t>& candidates);
  // `anchor` with the newest releases of `month` of what is installed, whatever the Python.
  [[nodiscard]] PinSet of_month(const PinnedRelease& anchor, std::string_view month,
                                const std::vector<const History*>& others);
  // The releases of `dependency` that `user` works with.
  [[nodiscard]] ReleaseSet accepted_by(const PinnedRelease& user, const History& dependency);
  [[nodiscard]] std::vector<const History*> installed() const;

 private:
  struct Import {
    const History* from;
    ReleaseSet importers;
    ReleaseSet having;
  };

  [[nodiscard]] const std::vector<Import>& imports_of(const History& history);
  [[nodiscard]] bool go_together(const PinnedRelease& one, const PinnedRelease& other);
  [[nodiscard]] ReleaseSet installable(const History& history) const;
  [[nodiscard]] bool can_install(const PinnedRelease& pin);
  [[nodiscard]] std::optional<PinnedRelease> moved(const PinnedRelease& from, const PinSet& set);
  [[nodiscard]] PinSet around(const PinnedRelease& first);
  [[nodiscard]] std::size_t cost_of(const PinSet& set) const;
  void add_bounds(PinSet& set, bool of_all);

  const Histories& histories_;
  const Facts& facts_;
  const Tables& tables_;
  std::vector<PinnedRelease> installed_;
  std::map<std::string, std::vector<Import>> imports_;
};

// Newest first from `from` down, or else series by series from `from` up, each with its newest release first.
[[nodiscard]] std::vector<std::size_t> nearest_first(const History& history, const ReleaseSet& releases,
                                                     std::size_t from, bool upwards);

}  // namespace whycrash
