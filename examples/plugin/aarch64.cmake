# Stock clang, for AArch64 Linux with SVE.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-gnu)
set(CMAKE_C_FLAGS_INIT "-O2 -march=armv8-a+sve")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static")
