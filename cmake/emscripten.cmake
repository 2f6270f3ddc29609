# The settings of the WebAssembly build.

# Download size counts for more than the last of the speed.
set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
# Every browser that has the first two has the others.
set(features -fwasm-exceptions -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
add_compile_options(${features})
add_link_options(${features})

include(${CMAKE_CURRENT_LIST_DIR}/from_source.cmake)
target_compile_options(re2 PRIVATE -Os -fignore-exceptions) # A long log spends much of its time in there.
# Unicode's classes would be 10 KB of the download. tools/pack refuses an expression that names one.
# RE2 itself joins these ten to learn what a capture may be called.
file(CONFIGURE OUTPUT no_unicode_groups.cpp CONTENT [[
#include "re2/unicode_groups.h"
namespace re2 {
const URange16 kWord[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
const UGroup unicode_groups[] = {{"Lu", 1, kWord, 4}, {"Ll", 1}, {"Lt", 1}, {"Lm", 1}, {"Lo", 1},
                                 {"Nl", 1}, {"Mn", 1}, {"Mc", 1}, {"Nd", 1}, {"Pc", 1}};
const int num_unicode_groups = 10;
}
]])
get_target_property(re2_sources re2 SOURCES)
list(FILTER re2_sources EXCLUDE REGEX "unicode_groups")
set_target_properties(re2 PROPERTIES SOURCES "${re2_sources};${CMAKE_BINARY_DIR}/no_unicode_groups.cpp")
target_compile_options(re2 PRIVATE "SHELL:-include ${PROJECT_SOURCE_DIR}/wasm/re2_without_streams.h")
