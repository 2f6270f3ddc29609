find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET GLOBAL re2)
add_library(re2::re2 ALIAS PkgConfig::RE2)
find_package(nlohmann_json 3.7 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(CLI11 2.1 REQUIRED)

# Binding the shared RE2 and C++ library takes a tenth of a small log's time. An RE2 that needs Abseil stays shared.
find_library(WHYCRASH_STATIC_re2 libre2.a)
if(WHYCRASH_STATIC_re2 AND EXISTS /etc/debian_version AND NOT RE2_LIBRARIES MATCHES absl
   AND CMAKE_BUILD_TYPE STREQUAL "Release")
  set_target_properties(PkgConfig::RE2 PROPERTIES INTERFACE_LINK_LIBRARIES "${WHYCRASH_STATIC_re2};-pthread")
  add_link_options(-static-libstdc++ -static-libgcc)
endif()

# The shared libarchive brings libxml2 and ICU along, whose loading would slow every start. So the static
# libraries are taken where Debian has them all. Other systems build libarchive with other needs.
find_package(LibArchive 3.4 REQUIRED)
set(static_libraries "")
foreach(name archive lzma zstd bz2 nettle)
  find_library(WHYCRASH_STATIC_${name} lib${name}.a)
  list(APPEND static_libraries ${WHYCRASH_STATIC_${name}})
endforeach()
if(NOT static_libraries MATCHES "NOTFOUND" AND EXISTS /etc/debian_version)
  list(POP_FRONT static_libraries static_archive)
  set_target_properties(LibArchive::LibArchive PROPERTIES
    IMPORTED_LOCATION ${static_archive} INTERFACE_LINK_LIBRARIES "${static_libraries};ZLIB::ZLIB")
endif()
