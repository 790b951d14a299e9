file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(riffle-tblgen ${sources})
target_link_libraries(riffle-tblgen PRIVATE
  RiffleFlags LLVMTableGen LLVMAArch64Desc LLVMAArch64Info)
