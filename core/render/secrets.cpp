#include "render/secrets.h"

#include <algorithm>
#include <array>

#include "model/ascii.h"
#include "render/captures.h"

namespace whycrash::render {
namespace {

constexpr std::string_view kMask = "<secret>";

// In this field a "token" is as often a word of a vocabulary, and a "key" the name of a weight.
bool looks_random(std::string_view value) {
  const auto holds = [value](std::string_view any) {
    return value.find_first_of(any) != std::string_view::npos;
  };
  const auto capitals = std::count_if(value.begin(), value.end(), ascii::is_upper);
  const bool path = value.front() == '/' || value.front() == '.';
  return !path && (holds("0123456789") || (capitals >= 6 && !holds("_.")));
}

bool is_set(std::string_view value) {
  constexpr std::array<std::string_view, 7> kNoValue{"None", "null",  "True",    "False",
                                                     "true", "false", "password"};
  return std::find(kNoValue.begin(), kNoValue.end(), value) == kNoValue.end();
}

bool always(std::string_view /*value*/) { return true; }

struct Shape {
  RE2 regex;
  bool (*is_secret)(std::string_view value);
};

const std::array<Shape, 5>& shapes() {
  static const std::array<Shape, 5> kShapes{{
      // Tokens that announce their issuer.
      {RE2(R"(\b((?:hf|api_org|gh[pousr])_[A-Za-z0-9]{20,}|(?:AKIA|ASIA|LTAI)[A-Za-z0-9]{12,})"
           R"(|(?:github_pat_|glpat-|xox[abprs]-|pypi-AgE|AIza|nvapi-|wandb_v1_)[\w-]{16,})"
           R"(|bce-v3/[\w/-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]+)?))"),
       always},
      {RE2(R"(\b(sk-[\w-]{20,}))"), looks_random},
      {RE2(R"(://([^\s/@:]*:[^\s/]+|[\w-]{20,})@)"), always},
      {RE2(R"((?i)(?:(?:token|secret|(?:api|access|secret|private|account)[_-]?key(?:_?id)?|signature)"
           R"(|credential|authorization|\bsig)\\?["']?\s*[:=]\s*|--[\w-]*(?:token|key|secret)\s+)"
           R"(|\b(?:bearer|wandb login|authorization["']?:\s*["']?(?:basic|token))\s+))"
           R"(\\?["']?([\w+/=.%~-]{16,}))"),
       looks_random},
      {RE2(R"((?i)(?:passw(?:or)?d(?:\\?["']\s*:\s*|=|: )|--password\s+)\\?["']?([^\s"'<$,;&()\\][^\s"',;&()\\]*))"),
       is_set},
  }};
  return kShapes;
}

}  // namespace

std::vector<Edit> secret_parts(std::string_view text) {
  std::vector<Edit> edits;
  for (const Shape& shape : shapes()) {
    for (const Edit& edit : captures(text, shape.regex, kMask)) {
      if (shape.is_secret(text.substr(edit.begin, edit.end - edit.begin))) edits.push_back(edit);
    }
  }
  return edits;
}

}  // namespace whycrash::render
