// What takes the place of a name that went, and the failing line with that in it.
#pragma once

#include <optional>
#include <string>

#include "history/name_change.h"

namespace whycrash {

struct Successor {
  std::string name;       // A whole path for a module or a name in one.
  bool is_exact = false;  // Code can use it as it stands; otherwise a deprecation only points at it.
};

// As the table has it, whatever the release.
[[nodiscard]] std::optional<Successor> listed_successor(const History& history, RowKind kind,
                                                        std::string_view owner, std::string_view name);

// The row of successors.json that says in words what to write for `path`, if there is one.
[[nodiscard]] const nlohmann::json* note_on(std::string_view path, const Tables& tables);

// Only one that the user's release has.
[[nodiscard]] std::optional<Successor> successor_of(const NameChange& change, const Tables& tables);

// Empty unless the log shows the line, and changing that alone is enough.
[[nodiscard]] std::string rewritten_line(const NameChange& change, const Tables& tables);

}  // namespace whycrash
