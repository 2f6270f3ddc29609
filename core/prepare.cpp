#include "whycrash/prepare.h"

#include "rules/library.h"

namespace whycrash {

void prepare(const Knowledge& knowledge) {
  const std::shared_ptr<const Library> library = library_of(knowledge);
  for (const std::string& name : library->tables().names_under(""))
    static_cast<void>(library->tables().get(name));
  static_cast<void>(library->grammar().privacy.table());
  for (const Marker& marker : library->grammar().markers.all()) static_cast<void>(marker.regex.get());
  for (const std::uint32_t index : library->rules_for(RuleIndex::kAnyFailure))
    static_cast<void>(all_fixes(library->rule(index)));
}

}  // namespace whycrash
