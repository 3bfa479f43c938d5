cmake_minimum_required(VERSION 3.22)
project(Linked LANGUAGES CXX CUDA)

add_executable(linked main.cpp square.cu transform.cu)
target_compile_definitions(linked PRIVATE FACTOR=2)
set_target_properties(linked PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
