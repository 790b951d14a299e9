add_executable(riffle-run Main.cpp)
target_link_libraries(riffle-run PRIVATE RiffleRun RiffleStaticLLVM)
