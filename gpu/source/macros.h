#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridscope {

// The preprocessor's #define, as far as arithmetic needs it. Conditions are not followed: the last one wins.
class Macros {
public:
    void read(std::string_view directive);
    // Raises Failure::Usage if the result would be over the limit of a launch's text.
    std::string expand(std::string_view text) const;

private:
    struct Macro {
        std::optional<std::vector<std::string>> parameters;
        std::string body;
    };
    std::map<std::string, Macro, std::less<>> m_macros;
};

} // namespace gridscope
