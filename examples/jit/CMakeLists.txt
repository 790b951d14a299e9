cmake_minimum_required(VERSION 3.25)
project(RiffleJITExample CXX)

find_package(Riffle REQUIRED)
add_executable(jit main.cpp)
target_link_libraries(jit PRIVATE Riffle::Riffle)
