#include "sentences.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "text/ascii.h"
#include "text/records.h"

namespace whycrash::pack {
namespace {

constexpr std::string_view kNoGist = "-";        // A rule's text may not be empty.
constexpr std::string_view kLeftOut = "\uFFFC";  // LEFT_OUT in npm/core.ts.

// The texts that stand below the first step on the page.
void add_later_texts(nlohmann::json& json, std::set<const nlohmann::json*>& texts) {
  if (!json.is_structured()) return;
  for (const char* const field : {"explanation", "wont_help", "outcomes", "sources"}) {
    if (json.contains(field)) for_each_text(json[field], [&](nlohmann::json& text) { texts.insert(&text); });
  }
  for (nlohmann::json& part : json) add_later_texts(part, texts);
}

std::string joined_records(const std::map<std::string, std::string>& by_key) {
  std::string text;
  for (const auto& [key, fields] : by_key) text += key + fields + kRecordEnd;
  return text;
}

// In lower case, and with the dots and hyphens inside them if `joined`.
void add_words(std::string_view text, bool joined, std::set<std::string>& words) {
  constexpr std::size_t kShortestName = 3;
  std::string word;
  for (const char byte : std::string(text) + ' ') {
    if (ascii::is_word(byte) || (joined && !word.empty() && (byte == '.' || byte == '-'))) {
      word += ascii::to_lower(byte);
      continue;
    }
    word.erase(word.find_last_not_of(".-") + 1);
    if (word.size() >= kShortestName) words.insert(word);
    word.clear();
  }
}

}  // namespace

Sentences::Sentences(const Tables& tables) {
  for (const nlohmann::json& kind : tables.get("audiences").at("kinds"))
    sought_.emplace_back(kind.at("words").get<std::string>());
}

// Whether a step suits a user is judged by its English words in every language, so those words stay behind.
std::string Sentences::gist_of(const std::string& english) const {
  if (english.find("{status_advice") != std::string::npos) return english;
  std::string gist;
  for (const LazyRegex& words : sought_) {
    std::array<re2::StringPiece, 1> found;
    if (words.match(english, 0, RE2::UNANCHORED, found)) gist.append(found[0].data(), found[0].size()) += ';';
  }
  if (gist.empty()) gist = kNoGist;
  const auto agrees = [&](const LazyRegex& words) { return words.found_in(gist) == words.found_in(english); };
  return std::ranges::all_of(sought_, agrees) ? gist : english;
}

void Sentences::take_from(nlohmann::json& file, const std::string& key, bool is_usual) {
  std::set<const nlohmann::json*> later;
  add_later_texts(file, later);
  for (const auto& [field, part] : file.items()) {
    const bool holds_steps = field == "fixes" || field == "cases" || !file.contains("trigger");
    for_each_text(part, [&](nlohmann::json& text) {
      const std::string english = text.at("en");
      const std::string chinese = text.value("zh", english);
      if ((english + chinese).find_first_of(std::string{kFieldEnd, kRecordEnd}) != std::string::npos)
        throw Refusal("a text holds a control character: " + english);
      by_key_[0][key] += kFieldEnd + english;
      by_key_[1][key] += kFieldEnd + chinese;
      const std::string gist = holds_steps ? gist_of(english) : std::string(kNoGist);
      const bool is_first = is_usual && !later.contains(&text);
      first_by_key_[0][key] += kFieldEnd + (is_first ? english : gist + std::string(kLeftOut));
      first_by_key_[1][key] += kFieldEnd + (is_first ? chinese : std::string(kLeftOut));
      text["en"] = gist;
      text.erase("zh");
    });
  }
}

void Sentences::carry(const std::string& key, const std::string& text) {
  for (auto& language : by_key_) language[key] = kFieldEnd + text;
}

std::string Sentences::records(Language language) const {
  return joined_records(by_key_.at(static_cast<std::size_t>(language)));
}

std::string Sentences::first_records(Language language) const {
  return joined_records(first_by_key_.at(static_cast<std::size_t>(language)));
}

std::string Sentences::words_not_in(std::string_view rest) const {
  std::set<std::string> held;
  std::set<std::string> words;
  for (const bool joined : {false, true}) add_words(rest, joined, held);
  for (const auto& language : by_key_) {
    for (const auto& [key, fields] : language) {
      for (std::string_view later = fields; !later.empty();) {
        const std::string_view field = take_until(later, kFieldEnd);
        if (!field.starts_with("http")) add_words(field, true, words);
      }
    }
  }
  std::string text;
  for (const std::string& word : words) {
    if (!held.contains(word)) text += word + ' ';
  }
  return text;
}

}  // namespace whycrash::pack
