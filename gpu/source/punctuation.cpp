#include "gpu/source/punctuation.h"

#include "gpu/source/lexer.h"
#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace gridscope {

std::string findForeignPunctuation(std::string_view text, const std::string &fileName)
{
    static const std::map<char32_t, char> lookalikes{
        {U'、', ','}, {U'。', '.'}, {U'【', '['}, {U'】', ']'}, {U'《', '<'}, {U'》', '>'}, {U'“', '"'},
        {U'”', '"'},  {U'‘', '\''}, {U'’', '\''}, {U'−', '-'},  {U'–', '-'},  {U'—', '-'}};
    constexpr char32_t fullWidthShift = U'！' - '!';
    for (const Token &token : tokenize(text)) {
        const std::string_view code =
            token.kind == Token::Literal
                ? ""
                : token.text.substr(
                      0, std::min({token.text.find("//"), token.text.find("/*"), token.text.find('"')}));
        // All of them take three bytes in UTF-8.
        for (size_t at = 0; at + 2 < code.size(); ++at) {
            const char32_t sign =
                (code[at] & 0xf0) == 0xe0
                    ? (code[at] & 0x0f) << 12 | (code[at + 1] & 0x3f) << 6 | (code[at + 2] & 0x3f)
                    : 0;
            const bool isFullWidth = sign >= U'！' && sign <= U'～';
            if (isFullWidth || lookalikes.contains(sign))
                return fmt::format(
                    "{}({}): error: {} is {} (U+{:04X}). C++ needs the ASCII {}", fileName,
                    std::count(text.data(), &code[at], '\n') + 1, code.substr(at, 3),
                    isFullWidth || sign >= U'、' ? "a full-width character" : "a typographic character",
                    uint32_t(sign), isFullWidth ? char(sign - fullWidthShift) : lookalikes.at(sign));
        }
    }
    return {};
}

} // namespace gridscope
