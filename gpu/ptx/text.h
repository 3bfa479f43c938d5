#pragma once

#include <string>
#include <string_view>

// What is read off PTX, or changed in it, without reading its code.
namespace gridscope::ptx {

std::string targetOf(std::string_view text); // "90", or "90a"
bool hasDebugInformation(std::string_view text);
std::string withoutDebugSections(const std::string &text);
// With zeros where it refers to code or to another section.
std::string sectionBytes(std::string_view text, std::string_view name);
// Compilers put the working folder before each file's name. A trace that is passed on should not tell it.
std::string withFilesRelativeTo(std::string text, const std::string &folder);

} // namespace gridscope::ptx
