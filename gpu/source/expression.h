#pragma once

#include "gpu/model/kernel.h"
#include "gpu/model/result.h"

#include <map>
#include <string_view>

namespace gridscope {

// long double holds every 64-bit integer exactly, and a larger one roughly enough to call it too large.
struct Number {
    long double value = 0;
    bool isInteger = true; // decides whether `/` rounds down, as in C++
};

using Variables = std::map<std::string, Number, std::less<>>;

Number convert(Number number, ElementType type);

// Raises Failure::Usage past limits::launchTextBytes.
void refuseLongText(std::string_view text);
// Like the 024 of 1,024.
bool followsThousandsSeparator(std::string_view part);

// C++ arithmetic: + - * / % << >>, casts, sizeof, ceil, floor, min and max. K, M and G are powers of 1,024.
Result<Number> evaluate(std::string_view text, const Variables &variables = {});

// The same where only one number can be meant, so that thousands separators are accepted too.
Result<Number> evaluateField(std::string_view text, const Variables &variables = {});

// Refuses negative and fractional values, and saturates.
Result<uint64_t> toSize(Number number);

} // namespace gridscope
