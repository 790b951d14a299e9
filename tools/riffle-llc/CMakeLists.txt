add_executable(riffle-llc Main.cpp)
target_link_libraries(riffle-llc PRIVATE RiffleTool RiffleStaticLLVM)
