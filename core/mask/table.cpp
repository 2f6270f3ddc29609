#include "mask/table.h"

#include <nlohmann/json.hpp>

#include "tables/carried.h"

namespace whycrash::mask {
namespace {

// They point into `lists`.
std::vector<std::string_view> listed_words(const nlohmann::json& lists) {
  std::vector<std::string_view> words;
  for (const nlohmann::json& list : lists) {
    for (std::string_view rest = list.get_ref<const std::string&>(); !rest.empty();) {
      words.push_back(rest.substr(0, rest.find(' ')));
      rest.remove_prefix(std::min(words.back().size() + 1, rest.size()));
    }
  }
  return words;
}

Words word_set(const nlohmann::json& object, const char* key) {
  const std::vector<std::string_view> words = listed_words(object.at(key));
  return {words.begin(), words.end()};
}

Private kind_in(const nlohmann::json& row) {
  const auto& kind = row.at("kind").get_ref<const std::string&>();
  if (kind == "user") return Private::user;
  if (kind == "host") return Private::host;
  return kind == "email" ? Private::email : Private::secret;
}

Look look_in(const nlohmann::json& row) {
  const std::string look = row.value("value", "any");
  return look == "random" ? Look::random : look == "mixed" ? Look::mixed : Look::any;
}

// "api_key" is also written "api-key", "api key" and "apiKey".
std::vector<std::string> spellings_of(std::string_view word) {
  std::vector<std::string> spellings{std::string(word)};
  if (word.find('_') == std::string_view::npos) return spellings;
  for (const char joint : {'-', ' '}) std::ranges::replace(spellings.emplace_back(word), '_', joint);
  std::erase(spellings.emplace_back(word), '_');
  return spellings;
}

bool holds_word(std::string_view text, std::string_view lower) {
  const char first = lower.front();
  for (const char spelt : {first, static_cast<char>(ascii::is_letter(first) ? first - 'a' + 'A' : 0)}) {
    for (std::size_t at = text.find(spelt); at != std::string_view::npos; at = text.find(spelt, at + 1)) {
      if (starts_with_lowered(text.substr(at), lower) && !ascii::is_word(byte_at(text, at - 1)) &&
          !is_alphanumeric(byte_at(text, at + lower.size())))
        return true;
    }
  }
  return false;
}

}  // namespace

Table::Table(const nlohmann::json& json)
    : fillers(word_set(json, "fillers")),
      not_values(word_set(json, "not_values")),
      public_names(word_set(json, "public_names")),
      public_prefixes(word_set(json, "public_prefixes")),
      public_domains(word_set(json, "public_domains")),
      rules_about_names(word_set(json, "rules_about_names")),
      key_block_begin(json.at("key_block").at("begin")),
      key_block_fence(json.at("key_block").at("fence")),
      in_cmd{json.at("in_cmd").at("en"), json.at("in_cmd").at("zh")} {
  for (const auto& entry : json.at("masks").items()) masks.emplace(entry.key(), entry.value());
  const auto named = [&](const char* key) { return word_set(json.at("folders"), key); };
  folders = {named("homes"),       named("scratches"), named("file_systems"),
             named("groups"),      named("disks"),     named("between"),
             named("group_marks"), named("in_a_home"), named("in_a_program")};
  for (const nlohmann::json& row : json.at("patterns")) {
    for (const nlohmann::json& cue : row.at("cues"))
      cues.add(cue.get_ref<const std::string&>(), patterns.size());
    patterns.push_back({kind_in(row), look_in(row), LazyRegex(row.at("regex").get<std::string>())});
  }
  for (const nlohmann::json& row : json.at("introducers")) {
    const Private kind = kind_in(row);
    const Look look = look_in(row);
    for (const std::string_view word : listed_words(row.at("words"))) {
      for (const std::string& spelling : spellings_of(word)) {
        const std::size_t id = patterns.size() + introducers.size();
        introducers.push_back({kind, look, spelling.size()});
        if (spelling.size() >= WordFinder::kHashed) {
          cues.add(spelling, id);
        } else {
          for (const char next : std::string_view("=:\"' ")) cues.add(spelling + next, id);
        }
      }
    }
  }
}

std::string_view Table::mask_for(Private kind, std::string_view text) const {
  if (kind == Private::secret) return masks.at("secret");
  if (kind == Private::host) return masks.at("host");
  if (kind == Private::address) return masks.at("address");
  if (kind == Private::email) return masks.at("email");
  // A blank or a Chinese character in a path may be the very cause, so the mask keeps it.
  if (std::ranges::any_of(text, is_beyond_ascii)) return masks.at("user_beyond_ascii");
  return masks.at(is_one_of(' ', text) ? "user_with_blank" : "user");
}

bool Table::is_public_name(std::string_view name) const {
  const std::string lower = lowered(name);
  return public_names.contains(lower) || std::ranges::any_of(public_prefixes, [&](std::string_view prefix) {
           return lower.size() > prefix.size() && lower.starts_with(prefix);
         });
}

bool Table::is_public_host(std::string_view name) const {
  const std::string lower = lowered(name);
  if (public_names.contains(lower) || lower.find_first_not_of("0123456789.") == std::string::npos)
    return true;
  for (std::string_view domain = lower; is_one_of('.', domain); domain.remove_prefix(domain.find('.') + 1)) {
    if (public_domains.contains(domain)) return true;
  }
  return false;
}

const Table& Privacy::table() const {
  if (!table_) table_.emplace(tables_->get("masking"));
  return *table_;
}

void Privacy::use_vocabulary_of(const Pack& pack, std::string_view own_words) {
  pack_ = pack;
  own_words_ = lowered(own_words);
}

bool Privacy::is_vocabulary(std::string_view word, Language language) const {
  const std::string lower = lowered(word);
  const auto in_table = [&](const PackedTable& table) { return holds_word(table.json, lower); };
  const bool may_be_chinese = language == Language::chinese && std::ranges::any_of(word, is_beyond_ascii);
  return holds_word(own_words_, lower) || holds_word(carried(*tables_, kVocabularyKey).value_or(""), lower) ||
         std::ranges::any_of(pack_.tables, in_table) || holds_word(pack_.rules, lower) ||
         (may_be_chinese && holds_word(tables_->sentences(language), lower));
}

}  // namespace whycrash::mask
