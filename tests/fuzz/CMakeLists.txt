add_executable(cosh-fuzz entry.c targets.c)
target_link_libraries(cosh-fuzz PRIVATE cosh_explorer)
target_link_options(cosh-fuzz PRIVATE -fsanitize=fuzzer)
