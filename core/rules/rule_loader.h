// Reads a rule file. Throws Refusal, with the file, the field and the reason, for a faulty one.
#pragma once

#include <string>
#include <string_view>

#include "rules/rule.h"
#include "tables/tables.h"

namespace whycrash {

// The rule's id is the file's name without ".json".
[[nodiscard]] Rule load_rule(const std::string& path, std::string_view json, const Tables& tables);
// A built-in rule was checked when it was packed, and checking compiles every expression.
[[nodiscard]] Rule load_packed_rule(const std::string& id, nlohmann::json json, const Tables& tables);

// The table that a file below a folder named tables/ or shared/ holds; empty for any other file.
[[nodiscard]] std::string table_name_of(std::string_view path);

// The id of the rule that has taken over from a retired one; any other name as it is.
[[nodiscard]] std::string current_id(std::string_view name, const Tables& tables);

}  // namespace whycrash
