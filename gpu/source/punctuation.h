#pragma once

#include <string>
#include <string_view>

namespace gridscope {

// A compiler's error line for the first full-width or typographic sign outside comments and strings; else
// empty.
std::string findForeignPunctuation(std::string_view text, const std::string &fileName);

} // namespace gridscope
