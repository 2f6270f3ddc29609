// The sentences about a name that came or went, from rules/messages/history-advice.json.
#pragma once

#include <string>

#include "advice/installer.h"
#include "advice/pin_set.h"
#include "history/name_change.h"

namespace whycrash {

[[nodiscard]] const char* language_key(const Installer& installer);
[[nodiscard]] std::string history_words(const std::string& key, const TextValues& values,
                                        const Installer& installer);
[[nodiscard]] std::string title_of(const History& history, const Tables& tables);
// "in 4.43", or "after 2.1, by 2.3" where releases between them were not read.
[[nodiscard]] std::string when_changed(const NameChange& change, const Installer& installer);

// Appends what the user has to know of the packages beside the first.
void say_what_comes_along(std::string& paragraph, const PinSet& set, const Installer& installer);

// Writes the paragraph of one step.
class ChangeWords {
 public:
  ChangeWords(const NameChange& change, const Installer& installer);

  // The value of a {placeholder}.
  std::string& operator[](const char* name) { return values_[name]; }
  void say(std::string& paragraph, const char* key) const;
  void say_what_changed(std::string& paragraph) const;
  // Every step can be read alone, so each says what changed.
  [[nodiscard]] std::string opening(const char* key) const;

 private:
  const NameChange& change_;
  const Installer& installer_;
  TextValues values_;
};

}  // namespace whycrash
