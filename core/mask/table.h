// rules/formats/masking.json, which docs/masking.md describes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "mask/word_finder.h"
#include "tables/lazy_regex.h"
#include "tables/pack.h"
#include "tables/tables.h"
#include "text/text.h"

namespace whycrash::mask {

// What a value has to look like to count, from the least demanding on.
enum class Look : std::uint8_t { any, mixed, random };

// A word such as "password" or "hostname", whose value is private.
struct Introducer {
  Private kind = Private::secret;
  Look look = Look::any;
  std::size_t size = 0;
};

// The first of its groups that takes part in a match is private.
struct Pattern {
  Private kind = Private::secret;
  Look look = Look::any;
  LazyRegex regex;
};

// In lower case.
using Words = std::unordered_set<std::string_view>;

struct Folders {
  Words homes, scratches, file_systems, groups, disks, between, group_marks, in_a_home, in_a_program;
};

struct Table {
  explicit Table(const nlohmann::json& json);

  [[nodiscard]] std::string_view mask_for(Private kind, std::string_view text) const;
  // An account or a machine that everybody has, or the folder of a well-known program.
  [[nodiscard]] bool is_public_name(std::string_view name) const;
  [[nodiscard]] bool is_public_host(std::string_view name) const;

  std::vector<Pattern> patterns;
  std::vector<Introducer> introducers;
  WordFinder cues;  // Its ids count through `patterns`, then `introducers`.
  Words fillers, not_values, public_names, public_prefixes, public_domains, rules_about_names;
  Folders folders;
  std::string key_block_begin;
  std::string key_block_fence;
  Text in_cmd;
  std::map<std::string, std::string, std::less<>> masks;
};

// All that masking knows before it sees a log. The table is loaded on first use.
class Privacy {
 public:
  explicit Privacy(const Tables& tables) : tables_(&tables) {}

  void use_vocabulary_of(const Pack& pack, std::string_view own_words = {});

  [[nodiscard]] const Table& table() const;
  // Whether the rules or tables use this word. Then it is no name, or one that diagnosis needs.
  // Chinese sentences count only for a text in that language, since a host need not have them otherwise.
  [[nodiscard]] bool is_vocabulary(std::string_view word, Language language) const;

 private:
  const Tables* tables_;
  Pack pack_;
  std::string own_words_;
  mutable std::optional<Table> table_;
};

}  // namespace whycrash::mask
