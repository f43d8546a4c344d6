# A project that takes Hunch from a git repository.
cmake_minimum_required(VERSION 3.25)
project(fetches_hunch LANGUAGES CXX)

# None of these may reach the engine, which would then be wrong or not compile.
add_compile_options(-ffast-math -fno-exceptions -fno-rtti -funsigned-char -Wconversion -Wpedantic
                    -Werror)

include(FetchContent)
FetchContent_Declare(hunch GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(hunch)

add_executable(five_lines ${hunch_SOURCE_DIR}/examples/embedding/five_lines.cpp)
target_compile_options(five_lines PRIVATE -fexceptions -w)
target_link_libraries(five_lines PRIVATE hunch::hunch)
