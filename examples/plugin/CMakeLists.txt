# An ordinary project. Configure it with --toolchain aarch64.cmake.
cmake_minimum_required(VERSION 3.25)
project(RifflePluginExample C)

set(RIFFLE_PLUGIN RifflePlugin.so CACHE STRING "Where Riffle's plugin is")
add_compile_options(-fpass-plugin=${RIFFLE_PLUGIN}) # The one line.

add_executable(example main.c reverse.c)
