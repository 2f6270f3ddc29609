#include "tables/packed_json.h"

#include <nlohmann/json.hpp>
#include <string>
#include <utility>

namespace whycrash {
namespace {

using Json = nlohmann::json;

bool take_sign(std::string_view& rest, char sign) {
  const bool found = rest.starts_with(sign);
  if (found) rest.remove_prefix(1);
  return found;
}

// Numbers, words and the rarer escapes are left to the library.
Json take_token(std::string_view& rest, std::size_t size) {
  const std::string_view token = rest.substr(0, size);
  rest.remove_prefix(token.size());
  return Json::parse(token);
}

std::string take_string(std::string_view& rest) {
  std::string text;
  bool is_plain = true;
  std::size_t from = 1;
  std::size_t quote = rest.find('"', from);
  for (std::size_t at = 0; (at = rest.substr(0, quote).find('\\', from)) != std::string_view::npos;
       from = at + 2) {
    const char sign = rest.at(at + 1);
    is_plain = is_plain && (sign == '\\' || sign == '"');
    text.append(rest.substr(from, at - from)) += sign;
    if (sign == '"') quote = rest.find('"', quote + 1);
  }
  if (!is_plain || quote == std::string_view::npos) return take_token(rest, quote + 1).get<std::string>();
  text.append(rest.substr(from, quote - from));
  rest.remove_prefix(quote + 1);
  return text;
}

Json take_value(std::string_view& rest) {
  if (rest.starts_with('"')) return take_string(rest);
  if (take_sign(rest, '[')) {
    Json::array_t items;
    for (; !take_sign(rest, ']'); take_sign(rest, ',')) items.push_back(take_value(rest));
    return items;
  }
  if (!take_sign(rest, '{')) return take_token(rest, rest.find_first_of(",]}"));
  Json::object_t fields;
  for (; !take_sign(rest, '}'); take_sign(rest, ',')) {
    std::string key = take_string(rest);
    take_sign(rest, ':');
    fields.emplace_hint(fields.end(), std::move(key), take_value(rest));
  }
  return fields;
}

}  // namespace

nlohmann::json parse_packed_json(std::string_view text) { return take_value(text); }

}  // namespace whycrash
