// Beside its sentences, each language's bundle carries what else the page's first download does without.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tables/tables.h"
#include "text/records.h"

namespace whycrash {

// The words that only the bundles hold, for masking.
constexpr std::string_view kVocabularyKey = "vocabulary";

// All of a rule that is packed without its advice.
[[nodiscard]] inline std::string whole_file_key(std::string_view key) { return std::string(key) + '+'; }

[[nodiscard]] inline std::optional<std::string_view> carried(const Tables& tables, std::string_view key) {
  const std::optional<std::string_view> found = find_record(tables.sentences(Language::english), key);
  return found ? found : find_record(tables.sentences(Language::chinese), key);
}

}  // namespace whycrash
