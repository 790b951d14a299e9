# The targets that other projects use, `cmake --install`, and the package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The library as users see it, without Riffle's own compiler flags.
add_library(Riffle INTERFACE)
add_library(RiffleStatic INTERFACE)
foreach(target Riffle RiffleStatic)
  target_compile_features(${target} INTERFACE cxx_std_17)
  target_include_directories(${target} SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${LLVM_INCLUDE_DIRS}>"
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} INTERFACE $<LINK_ONLY:RiffleCore>)
endforeach()
target_link_libraries(Riffle INTERFACE LLVM)
get_target_property(components RiffleStaticLLVM INTERFACE_LINK_LIBRARIES)
target_link_libraries(RiffleStatic INTERFACE ${components} LLVMOrcJIT)

# Installs a target as Riffle::<name>, which FetchContent's users get too.
function(riffle_export target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(Riffle::${name} ALIAS ${target})
  else()
    add_library(Riffle::${name} ALIAS ${target})
  endif()
  install(TARGETS ${target} EXPORT RiffleTargets
          LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endfunction()

riffle_export(Riffle Riffle)
riffle_export(RiffleStatic Static)
riffle_export(RiffleCore Archive)
riffle_export(RifflePlugin Plugin)
riffle_export(riffle-llc riffle-llc)
riffle_export(riffle-run riffle-run)
if(RIFFLE_MLIR)
  set_target_properties(riffle-mlir RiffleMLIRPlugin PROPERTIES
    INSTALL_RPATH ${LLVM_LIBRARY_DIR})
  riffle_export(riffle-mlir riffle-mlir)
  riffle_export(RiffleMLIRPlugin MLIRPlugin)
endif()

install(FILES include/riffle/Compiler.h include/riffle/Cost.h
              include/riffle/JIT.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/riffle)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/riffle)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Riffle)
write_basic_package_version_file(RiffleConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT RiffleTargets NAMESPACE Riffle:: DESTINATION ${package_dir})
install(FILES cmake/RiffleConfig.cmake cmake/RiffleLLVM.cmake
              ${PROJECT_BINARY_DIR}/RiffleConfigVersion.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Riffle project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Tools, plugins for clang, llc and mlir-opt, and a library for JITs.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The library's headers need LLVM's. The rest is what riffle-run starts.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "llvm-22-dev, g++-aarch64-linux-gnu, qemu-user")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "mlir-22-tools")
  include(CPack)
endif()
