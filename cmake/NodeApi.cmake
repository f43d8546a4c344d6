# The C interface, which is part of the library. Node-API's own headers declare most of it.
include(${CMAKE_CURRENT_LIST_DIR}/Npm.cmake)
option(HUNCH_C_INTERFACE "Build the C interface, which needs the headers of Node-API" ON)
set(HUNCH_NODE_API_HEADERS "" CACHE PATH "The npm package node-api-headers; fetched if empty")

set(node_api_package "")
if(HUNCH_C_INTERFACE AND HUNCH_NODE_API_HEADERS)
  set(node_api_package ${HUNCH_NODE_API_HEADERS})
elseif(HUNCH_C_INTERFACE)
  hunch_fetch_npm_package(node_api_package node-api-headers 1.9.0
                          6cbfac49542194ae2c8f1dee5fa2dc00d66bec9cbf3b59e3a4e5f16d14eb0d19)
endif()

if(NOT node_api_package)
  set(reason "it needs node-api-headers, from npm or in HUNCH_NODE_API_HEADERS")
  if(HUNCH_BUILD_SHELL OR HUNCH_BUILD_TESTS)
    message(FATAL_ERROR "The command and the tests need the C interface, and ${reason}")
  elseif(HUNCH_C_INTERFACE)
    # A host in C++ can do without npm.
    message(WARNING "Hunch is built without its C interface: ${reason}")
  endif()
  return()
endif()

hunch_sources(node_api_sources src/node_api)
target_sources(hunch PRIVATE ${node_api_sources})
foreach(target hunch hunch_shared)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${node_api_package}/include>)
endforeach()
