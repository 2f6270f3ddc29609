// The steps that install other releases, for a name that came or went.
#pragma once

#include <cstddef>
#include <vector>

#include "advice/installer.h"
#include "history/name_change.h"

namespace whycrash {

// The releases that have the name, and the job's model, the nearest to the user's first.
[[nodiscard]] std::vector<std::size_t> releases_to_try(const NameChange& change);

// A release of the library that uses the name, which does without it.
[[nodiscard]] std::vector<Fix> caller_steps(const NameChange& change, Installer& installer);
// A release that has the name.
[[nodiscard]] std::vector<Fix> pin_steps(const NameChange& change, Installer& installer);
// Adds to a rule's own pin the bounds and releases that have to go with it, and says so in `paragraph`.
void complete_pin(Installation& installation, std::string& paragraph, const Installer& installer);

}  // namespace whycrash
