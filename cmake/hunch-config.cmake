# Defines hunch::hunch. It is the shared library, which needs no other package, unless
# hunch_USE_STATIC_LIBS is set.
if(hunch_USE_STATIC_LIBS)
  include(CMakeFindDependencyMacro)
  find_dependency(ICU COMPONENTS uc i18n data)
  find_dependency(double-conversion)
  find_dependency(fmt)
  find_dependency(PkgConfig)
  pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
  include(${CMAKE_CURRENT_LIST_DIR}/TimeZones.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/static.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/shared.cmake)
endif()
