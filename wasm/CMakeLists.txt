add_executable(whycrash-wasm binding.cpp)
target_link_libraries(whycrash-wasm PRIVATE whycrash_core)
# A bare module: core.ts takes the place of Emscripten's generated JavaScript.
set_target_properties(whycrash-wasm PROPERTIES OUTPUT_NAME whycrash SUFFIX .wasm)
target_link_options(whycrash-wasm PRIVATE
  --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB
  # Browsers compile a function when it is first called, and again when it has run long enough for its size.
  # Giants make both dear: the default allocator, and what comes of inlining each function with one caller.
  -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40
  -sEXPORTED_FUNCTIONS=_whycrash_input,_whycrash_call,_whycrash_feed,_whycrash_output,_whycrash_output_size)
