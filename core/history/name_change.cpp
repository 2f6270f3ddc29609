#include "history/name_change.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <ranges>

#include "facts/fact_access.h"
#include "history/calls.h"
#include "history/import_line.h"
#include "history/slips.h"
#include "text/version.h"

namespace whycrash {
namespace {

// Without a version to go by, a name that came long ago is more likely missing for another reason.
constexpr int kYearsBeforePython = 2;
constexpr int kYearsForAnAttribute = 4;

class NameInquiry {
 public:
  NameInquiry(Complaint complaint, const std::vector<Frame>& frames, const LazyRegex& library_path,
              const Facts& facts, const Tables& tables)
      : complaint_(std::move(complaint)),
        frames_(frames),
        library_path_(library_path),
        facts_(facts),
        tables_(tables),
        table_(tables.get("missing-names")),
        histories_(std::make_shared<const Histories>(tables)) {}

  [[nodiscard]] std::optional<NameChange> answer() const {
    if (complaint_.sought == Sought::format) return of_format();
    if (complaint_.sought <= Sought::name) return of_module_name();
    // The message names a class or function, but not its package.
    std::optional<NameChange> best;
    int most_signs = -1;
    for (const History& history : histories_->all()) {
      const int signs = signs_of(history);
      if (signs <= most_signs) continue;
      auto found =
          complaint_.sought == Sought::keyword ? of_keyword(history, signs) : of_attribute(history, signs);
      if (!found) continue;
      best = std::move(found);
      most_signs = signs;
    }
    if (best && best->change != Change::present) return best;
    return complaint_.sought == Sought::keyword ? of_override() : std::nullopt;
  }

 private:
  // Empty for the user's own files and the standard library.
  [[nodiscard]] std::string module_of_file(std::string file) const {
    const auto is_separator = [](char byte) { return byte == '/' || byte == '\\'; };
    const bool is_installed = !path_in_packages(file).empty();
    if (is_installed) file = path_in_packages(file);
    std::ranges::replace_if(file, is_separator, '.');
    if (is_installed) return file;
    for (const History& history : histories_->all()) {
      const std::size_t at = history.is("checkout")
                                 ? ('.' + file).rfind('.' + history.words("modules").front() + '.')
                                 : std::string::npos;
      if (at != std::string::npos) return file.substr(at);
    }
    return {};
  }

  [[nodiscard]] NameChange start(const History& history, std::string owner) const {
    return {histories_, &history, complaint_.sought, std::move(owner), complaint_.name};
  }

  [[nodiscard]] std::string_view last_code() const {
    return frames_.empty() ? std::string_view() : frames_.back().code.text;
  }

  // A function that Cython compiled shows a frame of its own, by its whole path, when it refuses a keyword.
  [[nodiscard]] bool is_compiled_callee(const Frame& frame, const History& history) const {
    return complaint_.sought == Sought::keyword && history.holds_module(parent_of(frame.function)) &&
           last_name_of(frame.function) == last_name_of(complaint_.owner);
  }

  // 2 if the traceback shows the package, 1 if the log does, -1 if the job runs on another framework.
  [[nodiscard]] int signs_of(const History& history) const {
    if (history.is("standard_library")) return 0;
    const std::string top = history.words("modules").front() + '.';
    const auto shows = [&](const Frame& frame) {
      return history.holds_module(module_of_file(frame.file)) || is_compiled_callee(frame, history) ||
             frame.code.text.find(top) != std::string::npos;
    };
    if (history.holds_module(complaint_.owner) || std::ranges::any_of(frames_, shows)) return 2;
    const std::string framework = history.word("framework") + history.word("follows");
    if (!framework.empty() && facts_.contains("framework"))
      return framework == fact_text(facts_, "framework") ? 1 : -1;
    return installed_release(history, facts_) ? 1 : 0;
  }

  // False if the package itself misses the name: no other release of it would mend that.
  [[nodiscard]] bool find_caller(NameChange& found) const {
    const LazyRegex passing(table_.at("passing_frames").get<std::string>());
    bool is_from_data = found.sought == Sought::format;  // Or a class that a model's config names.
    for (const Frame& frame : std::views::reverse(frames_)) {
      const std::string module = module_of_file(frame.file);
      const bool is_library = !module.empty() || library_path_.found_in(frame.file);
      if (frame.file.empty() || passing.found_in(frame.file + ':' + frame.function)) continue;
      if (is_compiled_callee(frame, *found.history)) continue;
      const bool forwards =
          found.sought == Sought::keyword && frame.code.text.find("**") != std::string::npos;
      if (found.history->holds_module(module) && !found.history->is("standard_library")) {
        is_from_data = is_from_data || frame.code.text.find("= getattr(") != std::string::npos;
        if (forwards || is_from_data) continue;
        return false;
      }
      if (forwards && is_library && module.empty()) continue;  // The standard library's decorators.
      found.frame = &frame;
      const bool is_downloaded =
          LazyRegex(table_.at("downloaded_code").get<std::string>()).found_in(frame.file);
      found.caller = is_library || is_downloaded ? Caller::library : Caller::user;
      found.caller_module = module.substr(0, module.find('.'));
      break;
    }
    return true;
  }

  // Those that the user's Python makes likely, if there are any.
  [[nodiscard]] ReleaseSet likely_among(const History& history, const ReleaseSet& releases) const {
    const std::string python = python_series(facts_);
    ReleaseSet likely;
    for (std::size_t index = 0; index < history.releases().size() && !python.empty(); ++index) {
      const std::string_view range = history.releases()[index].python;
      likely[index] = releases[index] && (range.empty() || version_in(python, range));
    }
    return likely.any() ? likely : releases;
  }

  [[nodiscard]] bool came_too_long_ago(const NameChange& found) const {
    const std::vector<KnownRelease>& releases = found.history->releases();
    const int year = year_of(releases[found.boundary].month);
    const History* python = histories_->of_package("python");
    if (const auto installed = python == nullptr ? std::nullopt : installed_release(*python, facts_))
      return year != 0 &&
             year + kYearsBeforePython < year_of(python->releases()[oldest_of(installed->releases)].month);
    // A long name is not one that a class of the user's misses by chance.
    return found.sought == Sought::attribute && std::ranges::count(found.name, '_') < 2 &&
           year + kYearsForAnAttribute < year_of(releases.back().month);
  }

  // Of a name that went and came back, old code is the likelier user.
  [[nodiscard]] bool needs_its_return(const NameChange& found, const ReleaseSet& earlier,
                                      const ReleaseSet& later) const {
    const std::vector<KnownRelease>& releases = found.history->releases();
    const std::string_view back = releases[oldest_of(later)].month;
    const History* caller = histories_->of_module(found.caller_module);
    if (const auto its = caller == nullptr ? std::nullopt : installed_release(*caller, facts_))
      return caller->releases()[oldest_of(its->releases)].month >= back;
    if (found.caller == Caller::library && (likely_among(*found.history, found.having) & earlier).none())
      return true;
    return !found.installed_fact.empty() && back <= years_after(releases[newest_of(earlier)].month, 1);
  }

  // Without a version, a library that misses a name on a Python of the table's first years suggests it.
  [[nodiscard]] bool is_older_than_table(const NameChange& found) const {
    const KnownRelease& first = found.history->releases().front();
    if (!found.having[0] || found.history->is("standard_library")) return false;
    if (!found.installed_fact.empty()) {
      const Fact& fact = facts_.at(found.installed_fact);
      return fact.origin != Origin::inferred && older(fact.value, found.history->series(0));
    }
    const std::string python = python_series(facts_);
    return found.caller == Caller::library && !python.empty() && !came_too_long_ago(found) &&
           (first.python.empty() || version_in(python, first.python));
  }

  // Going back to before the job's own model was added would only bring another error.
  [[nodiscard]] ReleaseSet releases_with_the_model(const History& history) const {
    ReleaseSet usable = history.all();
    const auto keep = [&](const ReleaseSet& having) { usable &= having.any() ? having : usable; };
    const LazyRegex model_module(table_.at("model_module").get<std::string>());
    for (const Frame& frame : frames_) {
      const std::string module = module_of_file(frame.file);
      if (std::array<re2::StringPiece, 1> found; model_module.match(module, 0, RE2::ANCHOR_START, found))
        keep(history.having_module({found[0].data(), found[0].size()}));
    }
    if (complaint_.sought == Sought::attribute && history.is("subclassed"))
      keep(history.having_name(history.package() + '.' + complaint_.owner).value_or(ReleaseSet()));
    return usable;
  }

  // `lives` are the releases that could give this very message: those that have the name's owner.
  [[nodiscard]] std::optional<NameChange> decided(NameChange found, const ReleaseSet& lives) const {
    const History& history = *found.history;
    if (found.having.none() || !find_caller(found)) return std::nullopt;
    const std::size_t count = history.releases().size();
    found.lacking = lives & ~found.having;
    found.usable = releases_with_the_model(history);
    auto installed = installed_release(history, facts_);
    if (installed && (installed->releases & found.lacking).none()) {
      const Fact& fact = facts_.at(installed->fact);
      const bool is_newer = older(history.series(count - 1), history.series(fact.value));
      if (is_newer && found.having[count - 1]) {
        found.lacking.reset();
        found.boundary = count;
        found.installed_fact = installed->fact;
        return found;
      }
      // People also name versions that they have tried, or were told to try.
      if (fact.origin == Origin::typed) installed.reset();
    }
    if (installed) found.installed_fact = installed->fact;
    found.lacking = installed ? found.lacking & installed->releases : likely_among(history, found.lacking);
    if (found.lacking.none() && is_older_than_table(found)) {
      found.change = Change::came;
      return found;
    }
    if (found.lacking.none()) {
      found.change = Change::present;
      if (!installed) return found;
      // Of a series that was not read, the table cannot say that it has the name.
      const Fact& fact = facts_.at(installed->fact);
      const bool was_read = fact.origin == Origin::inferred ||
                            history.releases_within("==" + history.series(fact.value) + ".*").any();
      const bool may_be_past_beta = history.is("ends_in_beta") && installed->releases[count - 1];
      return was_read && !may_be_past_beta && (installed->releases & found.having).any()
                 ? std::optional(found)
                 : std::nullopt;
    }
    const std::size_t newest = newest_of(found.lacking);
    const ReleaseSet earlier = found.having & ~(~ReleaseSet() << newest);
    ReleaseSet later = found.having & ~earlier;
    if (earlier.any() && later.any() && !needs_its_return(found, earlier, later)) later.reset();
    found.change = later.any() ? Change::came : Change::went;
    found.boundary = later.any() ? oldest_of(later) : newest_of(earlier) + 1;
    if (found.change == Change::came && !installed && came_too_long_ago(found)) return std::nullopt;
    return found;
  }

  [[nodiscard]] std::optional<NameChange> of_format() const {
    const History* history = histories_->of_package(complaint_.package);
    if (history == nullptr) return std::nullopt;
    NameChange found = start(*history, complaint_.owner);
    found.having =
        history->having(RowKind::format, found.owner, found.name)
            .value_or(history->having(RowKind::name, found.owner, found.name).value_or(ReleaseSet()));
    return decided(std::move(found), history->all());
  }

  [[nodiscard]] std::optional<NameChange> of_module_name() const {
    const std::string path =
        complaint_.owner.empty() ? complaint_.name : complaint_.owner + '.' + complaint_.name;
    const History* history = histories_->of_module(path);
    if (history == nullptr) return std::nullopt;
    NameChange found = start(*history, history->spelt(complaint_.owner));
    const bool is_standard = history->is("standard_library");
    if (found.sought == Sought::module && !history->holds_module(found.owner) &&
        (!is_standard || is_common_name(found.name, tables_)))
      return std::nullopt;  // It is not installed.
    const auto having = found.sought == Sought::module ? history->having_module(found.path())
                                                       : history->having_name(found.path());
    found.having = having.value_or(ReleaseSet());
    const ReleaseSet lives = found.owner.empty() ? history->all() : history->having_module(found.owner);
    const bool is_elsewhere = !complaint_.file.empty() && !library_path_.found_in(complaint_.file);
    if (found.having.none()) return is_elsewhere ? std::nullopt : misspelt(std::move(found), lives);
    if (is_elsewhere && !history->is("checkout") && found.owner.find('.') == std::string::npos &&
        complaint_.file.find("src") == std::string::npos) {
      found.change = Change::present;
      return is_standard || !find_caller(found) ? std::nullopt : std::optional(found);
    }
    auto result = decided(std::move(found), lives);
    if (result && result->change != Change::present) add_rest_of_line(*result);
    // A submodule is an attribute only once it has been imported, and deep names may depend on the build.
    const bool is_plain = result && result->owner.find('.') == std::string::npos && !is_standard &&
                          !history->is("spellings") &&
                          (result->sought == Sought::module || history->having_module(result->path()).none());
    return result && (result->change != Change::present || is_plain) ? result : std::nullopt;
  }

  // A release that has this name and not the next one of the line would only bring the next error.
  static void add_rest_of_line(NameChange& found) {
    const auto line = found.frame == nullptr ? std::nullopt : parse_import(found.frame->code.text);
    if (!line) return;
    for (const ImportLine::Item& item : line->items) {
      const std::string path = line->module.empty() ? item.name : line->module + '.' + item.name;
      const ReleaseSet both = found.having & found.history->perhaps_having(path);
      if (both.any()) found.having = both;
    }
  }

  [[nodiscard]] std::optional<NameChange> misspelt(NameChange found, const ReleaseSet& lives) const {
    const History& history = *found.history;
    // A table that ends in a beta lacks the names of the releases since.
    if (lives.none() || history.is("ends_in_beta") || history.is("standard_library") || !find_caller(found) ||
        found.caller == Caller::library)
      return std::nullopt;
    const auto installed = installed_release(history, facts_);
    const std::size_t release = newest_of(installed ? installed->releases : lives);
    found.nearest = name_much_like(found, release);
    found.change = Change::misspelt;
    return found.nearest.empty() ? std::nullopt : std::optional(found);
  }

  [[nodiscard]] std::optional<NameChange> of_row(const History& history, RowKind kind,
                                                 const std::string& owner) const {
    const auto having = history.having(kind, owner, complaint_.name);
    if (!having) return std::nullopt;
    NameChange found = start(history, owner);
    found.having = *having;
    return decided(std::move(found), history.having(kind, owner, History::kItself).value_or(history.all()));
  }

  // The code that comes with a model is in no release, but its classes are named after their bases.
  [[nodiscard]] std::vector<std::string> lineage_of(const std::string& type, const History& history) const {
    std::vector<std::string> lineage = history.lineage(type);
    if (lineage.size() > 1 || !history.is("subclassed")) return lineage;
    for (const auto& [base, ending] : table_.at("bases").items()) {
      if (LazyRegex(ending.get<std::string>()).found_in(type))
        std::ranges::copy(history.lineage(base), std::back_inserter(lineage));
    }
    return lineage;
  }

  [[nodiscard]] std::optional<NameChange> of_attribute(const History& history, int signs) const {
    const std::string type(last_name_of(complaint_.owner));
    const bool is_common = is_common_name(type, tables_) || is_common_name(complaint_.name, tables_);
    if (signs < 2 && is_common && !installed_release(history, facts_)) return std::nullopt;
    // A method that misses an attribute of its own object belongs to that class, whatever it is called.
    if (last_code().find("self." + complaint_.name) != std::string_view::npos &&
        frames_.back().function != "__getattr__")
      return std::nullopt;
    for (const std::string& owner : lineage_of(type, history)) {
      if (history.having(RowKind::attribute, owner, complaint_.name))
        return of_row(history, RowKind::attribute, owner);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<NameChange> of_keyword(const History& history, int signs) const {
    for (const std::string& call : calls_meant(complaint_, frames_, history, signs, facts_, tables_)) {
      if (history.having(RowKind::keyword, call, complaint_.name))
        return of_row(history, RowKind::keyword, call);
    }
    return std::nullopt;
  }

  // The package calls a method of its own class, and reaches one that a subclass wrote for an earlier
  // release.
  [[nodiscard]] std::optional<NameChange> of_override() const {
    const std::string method(last_name_of(complaint_.owner));
    const std::string type(last_name_of(parent_of(complaint_.owner)));
    if (method.starts_with("__")) return std::nullopt;
    for (const History& history : histories_->all()) {
      const bool is_callers = frames_.empty() ? !type.empty() || method.starts_with('_')
                                              : history.holds_module(module_of_file(frames_.back().file));
      for (const std::string& base : is_callers ? history.words("subclassed") : std::vector<std::string>()) {
        NameChange found = start(history, method + '.' + base);
        const auto passing = history.having(RowKind::keyword, found.owner, found.name);
        if (!passing || type == base) continue;
        found.change = Change::overridden;
        found.lacking = *passing;
        found.boundary = oldest_of(*passing);
        found.having =
            history.having(RowKind::keyword, found.owner, History::kItself).value_or(ReleaseSet()) &
            ~(~ReleaseSet() << found.boundary);
        const auto installed = installed_release(history, facts_);
        if (installed) found.installed_fact = installed->fact;
        if (found.having.any() && (!installed || (installed->releases & *passing).any())) return found;
      }
    }
    return std::nullopt;
  }

  Complaint complaint_;
  const std::vector<Frame>& frames_;
  const LazyRegex& library_path_;
  const Facts& facts_;
  const Tables& tables_;
  const nlohmann::json& table_;
  std::shared_ptr<const Histories> histories_;
};

}  // namespace

std::string NameChange::shown() const {
  if (sought == Sought::format) return name;
  if (sought != Sought::keyword) return path();
  const std::string function = owner.substr(0, owner.find('.'));
  const std::string type = function == owner ? "" : std::string(last_name_of(owner));
  const std::string call = function == "__init__" ? type : type.empty() ? function : type + '.' + function;
  return call + '(' + name + "=…)";
}

std::string_view change_name(Change change) {
  constexpr std::array<std::string_view, 5> kNames{"came", "went", "overridden", "misspelt", "present"};
  return kNames.at(static_cast<std::size_t>(change));
}

std::optional<NameChange> explain_missing_name(std::string_view message, const std::vector<Frame>& frames,
                                               const LazyRegex& library_path, const Facts& facts,
                                               const Tables& tables) {
  auto complaint = read_complaint(message, frames.empty() ? nullptr : &frames.back(), tables);
  if (!complaint) return std::nullopt;
  if (complaint->sought == Sought::keyword && complaint->owner.empty()) {
    complaint->owner = callee_with(complaint->name, frames);
    if (complaint->owner.empty()) return std::nullopt;
  }
  return NameInquiry(*std::move(complaint), frames, library_path, facts, tables).answer();
}

}  // namespace whycrash
