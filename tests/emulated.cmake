# The command under qemu, and the tests of the machines that qemu can pose as.
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
file(GENERATE OUTPUT ${engine}
     CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:hunch_shell>' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

add_test(NAME tools
         COMMAND ${Python3_EXECUTABLE} -B -m unittest test_inspecting.MachineCode test_profiler
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
set_property(TEST tools PROPERTY ENVIRONMENT HUNCH=${engine})

foreach(setting CPU=neoverse-n1 PAGESIZE=16384 PAGESIZE=65536 RESERVED_VA=512G)
  add_test(NAME machines/${setting}
           COMMAND ${Python3_EXECUTABLE} tests/run-scripts --mode on --jobs 1 --engine "'${engine}'"
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_property(TEST machines/${setting} PROPERTY ENVIRONMENT QEMU_${setting})
endforeach()
