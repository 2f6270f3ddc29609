// rules/ as it is built into the programs. tools/pack/ writes it so that it is used in place: start-up
// reads no rule, however many there are.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "tables/lexicon.h"

namespace whycrash {

struct PackedTable {
  std::string_view name;
  std::string_view json;
};

// A table of sorted lines, which is searched in place.
struct PackedText {
  std::string_view name;
  std::string_view lines;
};

// What leads from a log to the rules. A rule's number is where its record starts.
struct PackedIndex {
  Lexicon::Arrays lexicon;
  std::string_view keyed_rules;  // Records: a key of RuleIndex that is no literal, and its rules' numbers.
};

struct Pack {
  std::string_view rules;  // A record for each: see rules/packed_rule.h.
  std::span<const PackedTable> tables;

  // The WebAssembly module is without the rest. It works the index out, and its host adds the others as
  // bundles.
  std::array<std::string_view, 2> sentences;  // By Language: see Tables::add_sentences.
  const PackedIndex* index = nullptr;
  std::span<const PackedText> texts;  // The .tsv files of rules/reference/.
};

[[nodiscard]] Pack built_in_pack();

// The parts of built_in_pack() that are compiled apart.
[[nodiscard]] std::array<std::string_view, 2> built_in_sentences();
[[nodiscard]] const PackedIndex* built_in_index();
[[nodiscard]] std::span<const PackedText> built_in_texts();

}  // namespace whycrash
