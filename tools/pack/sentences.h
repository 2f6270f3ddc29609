// Parts the sentences of each language from the files that they stand in, so that a page can load one
// language.
#pragma once

#include <array>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "tables/lazy_regex.h"
#include "tables/tables.h"

namespace whycrash::pack {

class Sentences {
 public:
  explicit Sentences(const Tables& tables);

  // Files them under `key`. Tables::unpacked puts them back.
  void take_from(nlohmann::json& file, const std::string& key, bool is_usual = true);
  // Only the whole languages have this record: see tables/carried.h.
  void carry(const std::string& key, const std::string& text);

  [[nodiscard]] std::string records(Language language) const;
  // The same with a mark in place of each sentence that a usual verdict and its first step do without.
  [[nodiscard]] std::string first_records(Language language) const;
  // The ASCII words of the sentences that `rest` does not hold, between blanks.
  [[nodiscard]] std::string words_not_in(std::string_view rest) const;

 private:
  [[nodiscard]] std::string gist_of(const std::string& english) const;

  std::vector<LazyRegex> sought_;
  std::array<std::map<std::string, std::string>, 2> by_key_;
  std::array<std::map<std::string, std::string>, 2> first_by_key_;
};

}  // namespace whycrash::pack
