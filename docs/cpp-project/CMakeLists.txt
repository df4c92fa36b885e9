cmake_minimum_required(VERSION 3.20)
project(calc C CXX)

find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR} ${MLIR_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(${MLIR_INCLUDE_DIRS} include)

set(LLVM_TARGET_DEFINITIONS Rules.td)
mlir_tablegen(Rules.inc -gen-rewriters)
add_custom_target(CalcRules ALL DEPENDS ${TABLEGEN_OUTPUT})

find_program(DRR drr REQUIRED)
set(commands ${CMAKE_BINARY_DIR}/tablegen_compile_commands.yml)
set(checked ${CMAKE_BINARY_DIR}/drr-check.d)
add_custom_command(OUTPUT ${checked} DEPFILE ${checked} VERBATIM
  COMMAND ${DRR} check --compile-commands ${commands} --deny-warnings --portable --depfile ${checked})
add_custom_target(drr-check ALL DEPENDS ${checked})
