#include "tables/pack.h"

#include "rules/library.h"
#include "support/catch.h"
#include "text/records.h"

using namespace whycrash;

namespace {

// As the WebAssembly module has it.
Pack bare_pack() {
  const Pack whole = built_in_pack();
  return {whole.rules, whole.tables};
}

}  // namespace

TEST_CASE("every record is found by its key, and nothing by another") {
  std::string records;
  for (int key = 100; key < 160; key += 2) {
    records += std::to_string(key) + kFieldEnd + std::string(static_cast<std::size_t>(key * key % 37), 'x') +
               kRecordEnd;
    for (int sought = 99; sought < 162; ++sought) {
      const auto found = find_record(records, std::to_string(sought));
      REQUIRE(found.has_value() == (sought % 2 == 0 && sought <= key));
      if (found) CHECK(found->size() == static_cast<std::size_t>(sought * sought % 37));
    }
  }
  CHECK_FALSE(find_record("", "100"));
}

TEST_CASE("the index that is built in is used in place, and equals one that is worked out") {
  const Library built_in(built_in_pack(), {});
  const Library worked_out(bare_pack(), {});
  const PackedIndex one = built_in.index();
  const PackedIndex other = worked_out.index();
  CHECK(one.lexicon.rows.data() == built_in_index()->lexicon.rows.data());
  CHECK(one.keyed_rules == other.keyed_rules);
  CHECK(std::ranges::equal(one.lexicon.lists, other.lexicon.lists));
  CHECK(std::ranges::equal(one.lexicon.literals.filter, other.lexicon.literals.filter));
  std::vector<std::uint32_t> found;
  std::vector<std::uint32_t> expected;
  built_in.grammar().lexicon.find(other.lexicon.literals.text, found);
  worked_out.grammar().lexicon.find(other.lexicon.literals.text, expected);
  CHECK_FALSE(found.empty());
  CHECK(found == expected);
}

TEST_CASE("a language's bundle reaches rules and status codes that were already read") {
  const Library whole(built_in_pack(), {});
  Library library(bare_pack(), {});
  library.add_bundle(Bundle::chinese, std::string(built_in_sentences()[1]));
  const auto agrees_in = [&](Language language) {
    const auto agrees = [&](const auto& entry) {
      return library.rule(entry.second).title.in(language) == whole.rule(entry.second).title.in(language);
    };
    return std::ranges::all_of(whole.rules_by_id(), agrees) &&
           library.statuses().named("cuda 700")->advice.in(language) ==
               whole.statuses().named("cuda 700")->advice.in(language);
  };
  CHECK(agrees_in(Language::chinese));
  CHECK_THROWS_AS(library.check_speaks(Language::english), Refusal);
  library.add_bundle(Bundle::english, std::string(built_in_sentences()[0]));
  CHECK(agrees_in(Language::english));
  CHECK(agrees_in(Language::chinese));
}

TEST_CASE("the tables of releases are wished for until their bundle is added") {
  Library library(bare_pack(), {});
  CHECK_FALSE(library.tables().take_wish_for_texts());
  CHECK(library.tables().text("history/b").empty());
  CHECK(library.tables().take_wish_for_texts());
  library.add_bundle(Bundle::releases, "history/a\0372\0371\nhistory/b\0374\0372\n3\n");
  CHECK(library.tables().text("history/b") == "2\n3\n");
  CHECK(library.tables().text("history/c").empty());
  CHECK_FALSE(library.tables().take_wish_for_texts());
}
